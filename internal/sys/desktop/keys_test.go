package desktop

import "testing"

func TestKeysOfMacOSAreKnownByTheirPlace(t *testing.T) {
	const keyV, key2, keypadMinus, key6 = 0x09, 0x13, 0x4E, 0x16
	notePlace("м", keyV, false)
	notePlace("é", key2, true)
	notePlace("-", key6, true)
	notePlace("-", keypadMinus, true)
	if name := KeyName("М", true); name != "V" {
		t.Errorf("the Russian key is named %q", name)
	}
	if row, keypad := DigitOf("é"), DigitOf("-"); row != '2' || keypad != 0 {
		t.Errorf("the digits are %q and %q", row, keypad)
	}
}
