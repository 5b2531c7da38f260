package setup

import "strings"

func (c client) addSettings(rev *revision, doc document, minimal bool) error {
	for _, s := range c.Settings {
		if doc.get(s.Path...) != nil || s.Grants && minimal {
			continue
		}
		if err := doc.set(s.Value, s.Path...); err != nil {
			return err
		}
		rev.added.record(s.Path...)
		rev.changed("set %s to %q: %s", strings.Join(s.Path, "."), s.Value, s.Effect)
	}
	return nil
}

// removeSettings takes back those that setup added and the user has not changed.
func (c client) removeSettings(rev *revision, doc document) {
	for _, s := range c.Settings {
		if rev.added.has(s.Path...) && doc.get(s.Path...) == s.Value {
			doc.remove(s.Path...)
			rev.changed("unset %s", strings.Join(s.Path, "."))
		}
	}
}
