// The service ignores PORT, and says where it listens.
package main

import (
	"fmt"
	"log"
	"net"
	"net/http"

	"links/store"
)

func main() {
	var links store.Links
	http.HandleFunc("/links", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, links.Add(r.FormValue("to")))
	})
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if target := links.Find(r.URL.Path[1:]); target != "" {
			http.Redirect(w, r, target, http.StatusFound)
		} else {
			http.NotFound(w, r)
		}
	})
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("listening on http://%s", listener.Addr())
	log.Fatal(http.Serve(listener, nil))
}
