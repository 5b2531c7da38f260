package ipc

import (
	"os"
	"time"
)

// LeaseLife is how long rings wait for a relay whose link broke.
const LeaseLife = 24 * time.Hour

const leaseID = "lease"

// A Lease promises that a relay is connected, or will be back.
type Lease struct {
	// Attach and Relay are the owner names of the two ends of the link.
	Attach string `json:"attach"`
	Relay  string `json:"relay"`
}

// TakeLease writes the lease, or renews it.
func (s *Spool) TakeLease(lease Lease) error { return s.write(s.file("", leaseID), lease) }

// EndLease deletes it.
func (s *Spool) EndLease() { s.remove(leaseID, "") }

// Lease is zero if there is none.
func (s *Spool) Lease() Lease {
	lease, _ := read(s.file("", leaseID), parseJSON[Lease])
	return lease
}

// LeaseLeft is positive while the lease holds.
func (s *Spool) LeaseLeft() time.Duration {
	if renewed := s.leaseRenewed(); !renewed.IsZero() {
		return LeaseLife - time.Since(renewed)
	}
	return 0
}

// leaseRenewed is zero unless a lease was written since the boot.
func (s *Spool) leaseRenewed() time.Time {
	info, err := os.Lstat(s.file("", leaseID))
	if err != nil || info.ModTime().Before(bootTime()) {
		return time.Time{}
	}
	return info.ModTime()
}

// A leaseCopy is the daemon's memory of the lease, from which it is put back after a cleaner.
type leaseCopy struct {
	Lease
	renewed, missingSince time.Time
}

// LeaseEnd is until when rings wait for a relay. Changes delivers a batch when it moves.
func (in *Inbox) LeaseEnd() (end time.Time) {
	in.locked(func() {
		if !in.lease.renewed.IsZero() {
			end = in.lease.renewed.Add(LeaseLife)
		}
	})
	return end
}

func (in *Inbox) examineLease() {
	renewed := in.spool.leaseRenewed()
	if renewed.IsZero() && !in.lease.renewed.IsZero() && !in.staysGone(leaseID, &in.lease.missingSince) {
		return
	}
	in.lease = leaseCopy{Lease: in.spool.Lease(), renewed: renewed}
	signal(in.queued)
}

func (in *Inbox) repairLease() {
	if !in.lease.renewed.IsZero() && !in.spool.has("", leaseID) && in.spool.TakeLease(in.lease.Lease) == nil {
		_ = os.Chtimes(in.spool.file("", leaseID), time.Time{}, in.lease.renewed) // else it only lasts longer
	}
}
