package doctor

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/daemon/launch"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/pairing"
)

// hasOnlyAPhone reports whether this machine is meant to have no window.
func hasOnlyAPhone() bool {
	return runtime.GOOS == "linux" && config.Display().Name() == "" && pairing.Exists()
}

// checkPhone says nothing, and connects to nothing, unless a phone is paired.
func checkPhone(ctx context.Context) (findings []finding) {
	paired, err := pairing.Load()
	if errors.Is(err, pairing.ErrNone) {
		return nil
	}
	if err == nil {
		_, err = launch.PhonePath()
	}
	if err != nil {
		return []finding{fail("phone", err, "do that, or run `ring-mcp phone off`")}
	}
	return []finding{checkPhoneServer(ctx, paired), checkPhonePage(ctx, paired), checkPhoneHeard(ctx, paired)}
}

func checkPhoneHeard(ctx context.Context, paired pairing.Pairing) finding {
	const subject = "phone"
	_ = paired.CatchUp(ctx) // the server's trouble has its own line
	switch heard := paired.Memory().Heard; {
	case !heard.IsZero():
		return pass(subject, "last heard from on "+heard.Local().Format("2 Jan 2006 at 15:04"))
	case paired.IsConfirmed():
		return note(subject, "it is not known when it was last heard from: `ring-mcp phone test` tries it")
	}
	return fail(subject, "never heard from since it was paired, so rings do not wait for it", "open the link that `ring-mcp phone link` prints on the phone, or run `ring-mcp phone off`")
}

func checkPhoneServer(ctx context.Context, paired pairing.Pairing) finding {
	const subject = "phone server"
	switch err := paired.CheckServer(ctx); {
	case errors.Is(err, pairing.ErrNoAttachments):
		return note(subject, err.Error())
	case err != nil:
		return fail(subject, err, "see that "+paired.Server+" is up, or pair again with another --server")
	}
	return pass(subject, fmt.Sprintf("%s carries messages; the ntfy app's topic is %s", paired.Server, paired.Topic(pairing.Push)))
}

func checkPhonePage(ctx context.Context, paired pairing.Pairing) finding {
	const subject = "phone page"
	switch err := paired.CheckPage(ctx); {
	case errors.Is(err, pairing.ErrOtherPage):
		return note(subject, fmt.Sprintf("%s: %v. That is to be expected only if it is from another version of Ring", paired.Page, err))
	case err != nil:
		return fail(subject, fmt.Sprintf("%s: %v", paired.Page, err), "publish what `ring-mcp phone page DIR` writes there, or pair again with another --page")
	}
	return pass(subject, paired.Page+" is this version's, byte for byte")
}
