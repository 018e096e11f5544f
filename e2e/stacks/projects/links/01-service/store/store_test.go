package store

import "testing"

func TestFind(t *testing.T) {
	var links Links
	if got := links.Find(links.Add("/a")); got != "/a" {
		t.Errorf("Find() = %q, want %q", got, "/a")
	}
}
