package store

import (
	"sync"

	"github.com/google/uuid"
)

type Links struct{ targets sync.Map }

func (links *Links) Add(target string) string {
	code := uuid.NewString()[:8]
	links.targets.Store(code, target)
	return code
}

func (links *Links) Find(code string) string {
	target, _ := links.targets.Load(code)
	found, _ := target.(string)
	return found
}
