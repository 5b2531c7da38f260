package bench

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// A series is the samples of one figure.
type series []float64

func (s *series) add(sample float64) { *s = append(*s, sample) }

func (s series) median() float64 {
	sorted := slices.Sorted(slices.Values(s))
	return (sorted[(len(s)-1)/2] + sorted[len(s)/2]) / 2
}

// show gives the median and, in brackets, the range.
func (s series) show(unit string) string {
	digits := 1
	if s.median() < 1 {
		digits = 3
	}
	return fmt.Sprintf("%.*f %s (%.*f-%.*f)", digits, s.median(), unit, digits, slices.Min(s), digits, slices.Max(s))
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func timed(act func()) float64 {
	start := time.Now()
	act()
	return milliseconds(time.Since(start))
}

// A table is printed as Markdown, ready for the docs.
type table [][]string

func (t *table) add(cells ...string) { *t = append(*t, cells) }

// compare adds a row that holds Ring to a multiple of another figure.
func (t *table) compare(measure, unit string, ring series, against string, other series, goal float64) {
	ratio := ring.median() / other.median()
	t.add(measure, ring.show(unit), against+": "+other.show(unit), fmt.Sprintf("%.3f×", ratio), fmt.Sprintf("≤ %g×", goal), verdict(ratio <= goal))
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "NOT MET"
}

// printGoals prints rows that compare made.
func (t table) printGoals() { t.print("measure", "Ring", "against", "ratio", "goal", "") }

func (t table) print(heading ...string) {
	fmt.Printf("\nMedians of %d rounds, with their range.\n\n", *rounds)
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 1, ' ', 0)
	for _, row := range slices.Concat(table{heading, slices.Repeat([]string{"---"}, len(heading))}, t) {
		fmt.Fprintf(out, "| %s\t|\n", strings.Join(row, "\t| "))
	}
	_ = out.Flush()
	fmt.Println()
}
