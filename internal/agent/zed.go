package agent

import (
	"cmp"
	"path/filepath"
	"runtime"
)

func zed() Client {
	return Client{Name: "zed", Title: "Zed", Config: zedConfig, CallLimitMs: 60_000, mcpNames: []string{"Zed"}}
}

func zedConfig() Config {
	dir := cmp.Or(map[string]string{"windows": appConfig("Zed"), "darwin": Home(".config", "zed")}[runtime.GOOS], appConfig("zed"))
	allows := func(tool string) Setting {
		return Setting{
			Path:  []string{"agent", "tool_permissions", "tools", "mcp:" + ServerName + ":" + tool, "default"},
			Value: "allow", Grants: true, Effect: tool + " runs without a prompt",
		}
	}
	return Config{
		Program: "zeditor", // "zed" is also ZFS's event daemon
		File:    filepath.Join(dir, "settings.json"), Servers: "context_servers",
		Fields: Entry{
			// Ring knows Zed's own limit, and asks to be called again before that.
			{Name: "timeout", Value: 600, Optional: true, Effect: "a call may wait 10 minutes, the most that Zed allows"},
			// Without this the server ends its calls before Zed's default of a minute.
			{Name: "env", Value: map[string]any{"RING_CALL_LIMIT_MS": "600000"}, Optional: true, OnlyInNewEntry: true},
		},
		Settings: []Setting{allows("ring"), allows("ring_wait")},
	}
}
