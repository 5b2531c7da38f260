package ipc

// A Link is the state of a running attach, for doctor.
type Link struct {
	Host      string `json:"host"`
	Connected bool   `json:"connected"`
}

// Announce publishes the state of the owner's link.
func (o *Owner) Announce(link Link) error {
	if err := o.Hold(); err != nil {
		return err
	}
	return o.spool.write(o.spool.file(owners, o.Name), link)
}

// Links lists the links that this desktop keeps.
func (s *Spool) Links() (links []Link) {
	for _, name := range s.list(owners) {
		if link, err := read(s.file(owners, name), parseJSON[Link]); err == nil && s.IsAlive(name) {
			links = append(links, link)
		}
	}
	return links
}
