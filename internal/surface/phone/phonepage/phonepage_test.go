package phonepage

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheDocsHaveThePagesTableOfStates(t *testing.T) {
	code, _ := site.ReadFile("site/states.js")
	table := "| the page says | meaning | can be answered |\n|---|---|---|\n"
	for _, state := range regexp.MustCompile(`label: "(.*)", takesAnswer: (\w+), meaning: "(.*)"`).FindAllStringSubmatch(string(code), -1) {
		table += fmt.Sprintf("| %s | %s | %s |\n", state[1], state[3], map[string]string{"true": "yes", "false": "no"}[state[2]])
	}
	docs, err := os.ReadFile("../../../../docs/phone.md")
	if !strings.Contains(strings.ReplaceAll(string(docs), "\r", ""), table+"\n") {
		t.Errorf("docs/phone.md (%v) must have this table:\n%s", err, table)
	}
}
