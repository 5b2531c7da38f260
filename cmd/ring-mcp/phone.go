package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/ring-mcp/ring-mcp/internal/ask"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/pairing"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/phonepage"
)

func phoneCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "phone",
		Short: "Answer from your phone, end to end encrypted",
		Long: "Rings that you leave waiting go to a web page on your phone, through an ntfy server\n" +
			"that can read none of it. Until you pair, Ring makes no network connection.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(
		pairCommand(),
		&cobra.Command{Use: "link", Short: "Show the pairing's QR code and link again", Args: cobra.NoArgs, RunE: printLink},
		&cobra.Command{Use: "test", Short: "Send a test ring to the phone", Args: cobra.NoArgs, RunE: testPhone},
		&cobra.Command{Use: "off", Short: "Forget the key, so that the phone gets and answers nothing more", Args: cobra.NoArgs, RunE: unpair},
		&cobra.Command{Use: "page DIR", Short: "Write the phone's page, for any static host", Args: cobra.ExactArgs(1), RunE: writePage},
	)
	return cmd
}

func testPhone(cmd *cobra.Command, _ []string) error {
	paired, err := pairing.Load()
	if err != nil {
		return err
	}
	if err := paired.CheckServer(cmd.Context()); err != nil && !errors.Is(err, pairing.ErrNoAttachments) {
		return err
	}
	fmt.Println("Ringing your phone. Tap the notification and answer there, within 5 minutes.")
	tested := paired.Memory().Tested
	outcome := ask.Ask(cmd.Context(), ring.Request{
		Question: ring.Question{
			Title: "Test ring", Message: "This is how an agent reaches your **phone**. Only an answer from there passes the test.",
			Options: []string{"It works"}, SelectionMode: ring.Single, AllowText: true, TimeoutMs: 300_000,
		},
		Origin: ask.Here("phone test"), TestsPhone: true,
	}, io.Discard)
	switch outcome.Status {
	case ring.Answered, ring.Dismissed:
		if paired.Memory().Tested.Equal(tested) {
			return fmt.Errorf("the ring was %s, but not on the phone, so nothing was tested: run this again, and answer there", outcome.Status)
		}
		fmt.Println(ring.Reveal(outcome.String()))
		return nil
	case ring.TimedOut:
		return fmt.Errorf("no answer came: see that the ntfy app subscribes to %s on %s", paired.Topic(pairing.Push), paired.Server)
	}
	return errors.New(outcome.String())
}

func unpair(*cobra.Command, []string) error {
	switch err := pairing.Forget(); {
	case errors.Is(err, pairing.ErrNone):
		fmt.Println("No phone is paired.")
	case err != nil:
		return err
	default:
		fmt.Println("The key is forgotten. On the phone, you can remove this machine from the page and its topic from the ntfy app.")
	}
	return nil
}

func writePage(_ *cobra.Command, args []string) error {
	if err := phonepage.Write(args[0]); err != nil {
		return err
	}
	fmt.Printf("The page is in %s. Serve it over https from a host name that serves nothing else,\nthen run `ring-mcp phone pair --page https://THAT-HOST/`.\n", args[0])
	return nil
}
