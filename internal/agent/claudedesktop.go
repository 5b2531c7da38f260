package agent

import (
	"io/fs"
	"os"
	"path/filepath"
)

func claudeDesktop() Client {
	return Client{
		Name: "claude-desktop", Title: "Claude Desktop", Config: claudeDesktopConfig, CallLimitMs: 60_000,
		mcpNames: []string{"claude-ai", "local-agent-mode-*"}, // the second is its Cowork and Code tabs
	}
}

// claudeDesktopConfig prefers the folder of the Windows Store build, which ignores the usual one.
func claudeDesktopConfig() Config {
	dir, local := appConfig("Claude"), os.Getenv("LOCALAPPDATA")
	if packages, _ := fs.Glob(os.DirFS(local), "Packages/Claude_*"); len(packages) > 0 { // an unset root has none
		dir = filepath.Join(local, packages[0], "LocalCache", "Roaming", "Claude")
	}
	return Config{
		Program: "claude-desktop", File: filepath.Join(dir, "claude_desktop_config.json"), Servers: "mcpServers",
		Settings: []Setting{{
			Path: []string{"mcpServers", ServerName, "env", "RING_CALL_LIMIT_MS"}, Value: "60000",
			Effect: "a long wait goes on past the minute that Chat, Cowork and the Code tab give a call",
		}},
	}
}
