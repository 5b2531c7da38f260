package agent

func cursor() Client {
	return Client{
		Name: "cursor", Title: "Cursor", CallLimitMs: 60_000,
		mcpNames: []string{"cursor-vscode", "Cursor"}, shellVariables: []string{"CURSOR_AGENT"},
		Config: func() Config {
			return Config{Program: "cursor", File: Home(".cursor", "mcp.json"), Servers: "mcpServers", Fields: Entry{ofType("stdio")}}
		},
	}
}
