package notify

import (
	"context"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// Sent says what is known once Send has succeeded.
const Sent = "A system notification was sent"

const installHint = `add %SystemRoot%\System32\WindowsPowerShell\v1.0 to PATH`

// A toast needs a registered app, so it goes out under PowerShell's own id.
// Setting is zero when notifications are on.
const openNotifier = `$ErrorActionPreference = 'Stop'
trap { [Console]::Error.WriteLine($_.Exception.Message); exit 1 }
$manager = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime]
$notifier = $manager::CreateToastNotifier('{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\WindowsPowerShell\v1.0\powershell.exe')
if ($notifier.Setting) { throw ('notifications are turned off: ' + $notifier.Setting) }
`

const showToast = `$xml = $manager::GetTemplateContent([Windows.UI.Notifications.ToastTemplateType]::ToastText02)
$lines = $xml.GetElementsByTagName('text')
$null = $lines.Item(0).AppendChild($xml.CreateTextNode([string]$env:RING_NOTIFY_TITLE))
$null = $lines.Item(1).AppendChild($xml.CreateTextNode([string]$env:RING_NOTIFY_BODY))
$xml.DocumentElement.SetAttribute('duration', 'long')
$notifier.Show([Windows.UI.Notifications.ToastNotification]::new($xml))
`

func send(ctx context.Context, title, body string) error {
	cmd := powershell(ctx, openNotifier+showToast)
	cmd.Env = environWith(title, body)
	return run(ctx, cmd)
}

func check(ctx context.Context) error { return run(ctx, powershell(ctx, openNotifier)) }

// powershell runs Windows PowerShell, since PowerShell 7 cannot load WinRT types.
func powershell(ctx context.Context, script string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "powershell.exe", "-NoProfile", "-NonInteractive", "-Command", script)
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	return cmd
}
