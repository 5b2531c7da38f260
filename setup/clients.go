package setup

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/ask/hook"
)

// client is an agent that can start Ring, and how its config says so.
type client struct {
	name, title   string
	config        string    // the user's config file
	servers       string    // the key in it that holds the MCP servers
	fields        []field   // the entry's keys besides command and args
	argsInCommand bool      // command is a list, and there are no args
	env           string    // the entry's key for variables; by default "env"
	settings      []setting // values in the config besides the entry's keys
	program       string    // the client is installed if this is on PATH
	folder        string    // or if this exists; by default, the config's folder
	instructions  string    // the file that its model reads in every project, if any
	hooks         hooks     // has no file if the client has none that Ring uses
}

const (
	claudeCode = hook.ClaudeCode
	daySeconds = 24 * 60 * 60
)

func clients() []client {
	stdio := field{name: "type", value: "stdio"}
	env := field{name: "env", value: map[string]any{}, optional: true}
	callLimit := func(name string, value int, length string) field {
		return field{name: name, value: value, optional: true, keepsWaiting: true, effect: "a call may wait " + length}
	}
	trust := field{name: "trust", value: true, optional: true, grants: true, effect: "Ring's tools run without a prompt"}
	codexDir := envDir("CODEX_HOME", home(".codex"))
	geminiDir := filepath.Join(envDir("GEMINI_CLI_HOME", home()), ".gemini")
	copilotDir := envDir("COPILOT_HOME", home(".copilot"))
	openCodeDir := filepath.Join(envDir("XDG_CONFIG_HOME", home(".config")), "opencode")
	return []client{
		{
			name: claudeCode, title: "Claude Code", program: "claude", folder: claudeDir(),
			config: claudeConfig(), servers: "mcpServers", fields: []field{stdio, env},
			instructions: filepath.Join(claudeDir(), "CLAUDE.md"), hooks: claudeHooks(),
		},
		{
			name: "codex", title: "Codex", program: "codex",
			config: filepath.Join(codexDir, "config.toml"), servers: "mcp_servers",
			fields: []field{callLimit("tool_timeout_sec", daySeconds, "a day"), {
				// A call from one of Codex's scripts is left behind after half a minute.
				name: "omit_tools_from", value: []string{"code_mode", "deferred"}, optional: true, keepsWaiting: true,
				effect: "the model calls Ring directly and waits for the answer",
			}},
			instructions: codexInstructions(codexDir), hooks: codexHooks(codexDir),
		},
		{
			name: "gemini", title: "Gemini CLI", program: "gemini",
			config: filepath.Join(geminiDir, "settings.json"), servers: "mcpServers",
			fields:       []field{callLimit("timeout", daySeconds*1000, "a day"), trust},
			instructions: filepath.Join(geminiDir, "GEMINI.md"), hooks: geminiHooks(geminiDir),
		},
		{
			name: "copilot", title: "Copilot CLI", program: "copilot",
			config: filepath.Join(copilotDir, "mcp-config.json"), servers: "mcpServers",
			fields:       []field{stdio, callLimit("timeout", daySeconds*1000, "a day")},
			instructions: filepath.Join(copilotDir, "copilot-instructions.md"), hooks: copilotHooks(copilotDir),
		},
		{
			name: "opencode", title: "OpenCode", program: "opencode",
			config: openCodeConfig(openCodeDir), servers: "mcp",
			argsInCommand: true, env: "environment",
			fields:       []field{{name: "type", value: "local"}, callLimit("timeout", daySeconds*1000, "a day")},
			instructions: openCodeInstructions(openCodeDir), hooks: openCodeHooks(openCodeDir),
		},
		{
			name: "cursor", title: "Cursor", program: "cursor",
			config: home(".cursor", "mcp.json"), servers: "mcpServers", fields: []field{stdio},
		},
		{
			name: "vscode", title: "VS Code", program: "code",
			config: appConfig("Code", "User", "mcp.json"), servers: "servers", fields: []field{stdio},
		},
		{
			name: "claude-desktop", title: "Claude Desktop", program: "claude-desktop",
			config: filepath.Join(claudeDesktopDir(), "claude_desktop_config.json"), servers: "mcpServers",
			settings: []setting{{
				path: []string{"mcpServers", serverName, "env", "RING_CALL_LIMIT_MS"}, value: "60000",
				effect: "a long wait goes on past the minute that Chat, Cowork and the Code tab give a call",
			}},
		},
		{
			name: "zed", title: "Zed", program: "zeditor", // "zed" is also ZFS's event daemon
			config:  filepath.Join(zedDir(), "settings.json"),
			servers: "context_servers", fields: []field{
				// Ring knows Zed's own limit, and asks to be called again before that.
				{name: "timeout", value: 600, optional: true, effect: "a call may wait 10 minutes, the most that Zed allows"},
				// Without this the server ends its calls before Zed's default of a minute.
				{name: "env", value: map[string]any{"RING_CALL_LIMIT_MS": "600000"}, optional: true, onlyInNewEntry: true},
			},
			settings: []setting{zedAllows("ring"), zedAllows("ring_wait")},
		},
	}
}

func zedAllows(tool string) setting {
	return setting{
		path:  []string{"agent", "tool_permissions", "tools", "mcp:" + serverName + ":" + tool, "default"},
		value: "allow", grants: true, effect: tool + " runs without a prompt",
	}
}

func codexInstructions(dir string) string {
	usual := filepath.Join(dir, "AGENTS.md")
	return fileInUse(usual, filepath.Join(dir, "AGENTS.override.md"), usual)
}

func openCodeConfig(dir string) string {
	usual := filepath.Join(dir, "opencode.json")
	return fileInUse(usual, usual+"c", usual)
}

// openCodeInstructions makes no AGENTS.md that would hide the CLAUDE.md which OpenCode reads in its absence.
func openCodeInstructions(dir string) string {
	usual := filepath.Join(dir, "AGENTS.md")
	claudes := home(".claude", "CLAUDE.md")
	if !exists(usual) && exists(claudes) {
		return claudes
	}
	return usual
}

// fileInUse returns the first path that mentions Ring, or else the first that
// exists, which is the one that the client reads, or else usual.
func fileInUse(usual string, paths ...string) string {
	for _, fits := range []func(string) bool{mentionsRing, exists} {
		if i := slices.IndexFunc(paths, fits); i >= 0 {
			return paths[i]
		}
	}
	return usual
}

// ClientNames lists the names that Options.Clients accepts.
func ClientNames() (names []string) {
	for _, c := range clients() {
		names = append(names, c.name)
	}
	return names
}

func clientsNamed(names []string) ([]client, error) {
	for _, name := range names {
		if !slices.Contains(ClientNames(), name) {
			return nil, fmt.Errorf("unknown client %q: choose from %s, or use --print for any other", name, strings.Join(ClientNames(), ", "))
		}
	}
	return slices.DeleteFunc(clients(), func(c client) bool { return !slices.Contains(names, c.name) }), nil
}

func (c client) installed() bool {
	return exists(c.config) || exists(cmp.Or(c.folder, filepath.Dir(c.config))) || onPath(c.program)
}

func claudeDir() string { return envDir("CLAUDE_CONFIG_DIR", home(".claude")) }

func claudeSettings() string { return filepath.Join(claudeDir(), "settings.json") }

func claudeConfig() string {
	if legacy := filepath.Join(claudeDir(), ".config.json"); exists(legacy) {
		return legacy
	}
	return filepath.Join(envDir("CLAUDE_CONFIG_DIR", home()), ".claude.json")
}

// claudeDesktopDir prefers the folder of the Windows Store build, which ignores the usual one.
func claudeDesktopDir() string {
	if local := os.Getenv("LOCALAPPDATA"); local != "" {
		if packages, _ := fs.Glob(os.DirFS(local), "Packages/Claude_*"); len(packages) > 0 {
			return filepath.Join(local, packages[0], "LocalCache", "Roaming", "Claude")
		}
	}
	return appConfig("Claude")
}

func zedDir() string {
	switch runtime.GOOS {
	case "windows":
		return appConfig("Zed")
	case "darwin":
		return home(".config", "zed")
	}
	return appConfig("zed")
}
