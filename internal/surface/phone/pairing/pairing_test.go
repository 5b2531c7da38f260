package pairing

import (
	"strings"
	"testing"
)

func sample() Pairing {
	return Pairing{Secret: strings.Repeat("A", 43), Server: "https://ntfy.example", Page: "https://page.example/"}
}

func TestAddressesMustBeHTTPSExceptOnLoopback(t *testing.T) {
	for address, isGood := range map[string]bool{
		"https://host.example:8443/ntfy": true, "http://localhost:8080": true, "http://127.0.0.1": true,
		"http://host.example": false, "http://localhost.example": false, "http://127.0.0.1@host.example": false,
		"host.example": false, "": false, "ftp://localhost": false, "https://": false,
		"https://me:pw@host.example": false, "https://host.example/#k": false, "https://host.example/?a": false,
	} {
		asServer, asPage := sample(), sample()
		asServer.Server = address
		asPage.Page = address
		for _, err := range []error{asServer.validate(), asPage.validate()} {
			if (err == nil) != isGood {
				t.Errorf("%q: %v", address, err)
			}
		}
	}
}

func TestAMessageOpensOnlyUnchangedOnItsOwnChannel(t *testing.T) {
	p, other := sample(), sample()
	other.Secret = strings.Repeat("Q", 43)
	sealed := p.Seal(ToMachine, []byte(`"Allow"`))
	if text, err := p.Open(ToMachine, sealed); err != nil || strings.TrimSpace(string(text)) != `"Allow"` {
		t.Fatalf("it opens as %q, %v", text, err)
	}
	if _, err := p.Open(ToPhone, sealed); err == nil {
		t.Error("it opens in the other direction")
	}
	if _, err := other.Open(ToMachine, sealed); err == nil {
		t.Error("it opens with another machine's key")
	}
	for i := range sealed {
		sealed[i] ^= 0x10
		if _, err := p.Open(ToMachine, sealed); err == nil {
			t.Errorf("it opens with byte %d changed", i)
		}
		sealed[i] ^= 0x10
	}
	if deny := p.Seal(ToMachine, []byte(`"Deny"`)); len(deny) != len(sealed) {
		t.Error("its length tells Allow from Deny")
	}
}
