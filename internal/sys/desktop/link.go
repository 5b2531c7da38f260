package desktop

import (
	"errors"
	"net/url"
)

// OpenURL shows an http or https address in the person's browser.
func OpenURL(address string) error {
	link, err := url.Parse(address)
	if err != nil || link.Host == "" || (link.Scheme != "http" && link.Scheme != "https") {
		return errors.New("only http and https links are opened")
	}
	return browse(link.String())
}
