//! Tests through the binary, one module a subject.

mod any_variant;
mod balance;
mod bayes;
mod books;
mod certainty;
mod compatibility;
mod continuing;
mod design_study;
mod divergence;
mod engine_faults;
mod engines;
mod explain;
mod foreign_files;
mod forfeits;
mod gates;
mod history;
mod ladder;
mod limits;
#[cfg(unix)]
mod losses;
mod matches;
mod networks;
mod notes;
mod outside;
mod own_variants;
mod pgn_output;
mod play;
mod project;
mod properties;
mod pyffish;
mod random_rules;
mod reading;
#[cfg(unix)]
mod rebuilt;
mod reports;
#[cfg(unix)]
mod revisions;
mod rules;
mod running;
mod sandbox;
mod second_release;
mod served;
mod shards;
#[cfg(unix)]
mod slurm;
mod switches;
mod texel_outside;
mod tuning;
mod tuning_again;
mod tuning_input;
mod uci_server;
mod usage;
mod verdicts;
mod version_1;
mod watch;
#[cfg(unix)]
mod writing;
