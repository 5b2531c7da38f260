package agent

func vsCode() Client {
	return Client{
		Name: "vscode", Title: "VS Code",
		Config: func() Config {
			return Config{Program: "code", File: appConfig("Code", "User", "mcp.json"), Servers: "servers", Fields: Entry{ofType("stdio")}}
		},
	}
}
