package setup

import "strings"

// A setting is a value that Ring needs anywhere in a client's config. One that
// the user has set stays.
type setting struct {
	path   []string
	value  string
	grants bool   // gives a permission, which --minimal leaves out
	effect string // told to the user
}

func (c client) addSettings(rev *revision, doc document, minimal bool) error {
	for _, s := range c.settings {
		if doc.get(s.path...) != nil || s.grants && minimal {
			continue
		}
		if err := doc.set(s.value, s.path...); err != nil {
			return err
		}
		rev.added.record(s.path...)
		rev.changed("set %s to %q: %s", strings.Join(s.path, "."), s.value, s.effect)
	}
	return nil
}

// removeSettings takes back those that setup added and the user has not changed.
func (c client) removeSettings(rev *revision, doc document) {
	for _, s := range c.settings {
		if rev.added.has(s.path...) && doc.get(s.path...) == s.value {
			doc.remove(s.path...)
			rev.changed("unset %s", strings.Join(s.path, "."))
		}
	}
}
