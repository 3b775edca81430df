//! Two players: who is stronger, and by how much.

use kingrace_arena::stats::{Estimate, elo};
use kingrace_studies::summary::Pairing;

use crate::document::{Plot, Section};
use crate::phrase::{Worded, counted, grouped, percent, signed};

pub(super) const UNNAMED: [&str; 2] = ["the first player", "the second player"];

pub(super) fn names(pairing: &Pairing) -> [&str; 2] {
    match &pairing.labels {
        Some([first, second]) => [first, second],
        None => UNNAMED,
    }
}

pub(super) fn describe(pairing: &Pairing, section: &mut Section) {
    section.lead(finding(pairing));
    if let Some(score) = pairing.score {
        let (share, elo) = (Worded::share(score), Worded::elo_of(score));
        section.figure("Score", share.value, share.interval);
        section.figure("Elo", elo.value, elo.interval);
        describe_normal(pairing, section);
    }
    if let Some(results @ [losses, draws, wins]) = pairing.results {
        let finished = results.iter().sum::<u64>().max(1) as f64;
        let [won, drawn, lost] = [wins, draws, losses].map(|n| percent(n as f64 / finished));
        let detail = format!("{won} won, {drawn} drawn, {lost} lost");
        section.figure("Games", format!("+{wins} ={draws} -{losses}"), detail);
    }
    section.figures_are_of(names(pairing)[0]);
    if let Some(pentanomial) = pairing.pentanomial {
        let pairs: u64 = pentanomial.iter().sum();
        let counts = pentanomial.map(|count| count.to_string()).join(", ");
        section.figure(
            "Pairs",
            grouped(pairs),
            format!("pentanomial {counts}: the pairs worth 0, ½, 1, 1½ and 2 points"),
        );
        let points = ["0 points", "½ point", "1 point", "1½ points", "2 points"];
        let shares = (points.into_iter().zip(pentanomial).rev())
            .map(|(points, count)| (points.to_owned(), count as f64 / pairs.max(1) as f64));
        let caption = format!("{}, by what {} took", counted(pairs, "pair"), names(pairing)[0]);
        section.chart(caption, Plot::Shares(shares.collect()));
    }
}

fn describe_normal(pairing: &Pairing, section: &mut Section) {
    let Some(normal) = pairing.normal.filter(|_| pairing.is_large) else { return };
    let (value, margin) = (normal.normalized_elo.value, normal.normalized_elo.half_width());
    section.figure(
        "nElo",
        signed(value, 1),
        format!("± {margin:.1}, normalized Elo: the lead against the spread of the results"),
    );
    let superiority = match normal.likelihood_of_superiority {
        ..0.001 => "under 0.1%".to_owned(),
        0.999.. => "over 99.9%".to_owned(),
        chance => percent(chance),
    };
    section.figure("LOS", superiority, "likelihood of superiority");
}

fn finding(pairing: &Pairing) -> String {
    let [first, second] = names(pairing);
    let Some(score) = pairing.score else {
        let sample = if pairing.pentanomial.is_some() { "pair" } else { "game" };
        return format!("No {sample} is complete, so there is no estimate.");
    };
    let sentence = match lead_of(score) {
        Some((true, lead)) => format!("{first} is stronger than {second} by {lead}."),
        Some((false, lead)) => format!("{second} is stronger than {first} by {lead}."),
        None => {
            let lead = open_lead(score);
            format!("These games cannot tell {first} from {second}: the lead is {lead}.")
        }
    };
    match sentence.strip_prefix("the ") {
        Some(rest) if pairing.labels.is_none() => format!("The {rest}"),
        _ => sentence,
    }
}

/// If the interval leaves out an even score: whether the first side leads, and by how much.
pub(crate) fn lead_of(score: Estimate) -> Option<(bool, String)> {
    let first_leads = score.value > 0.5;
    let mirrored =
        Estimate { value: 1.0 - score.value, low: 1.0 - score.high, high: 1.0 - score.low };
    let lead = open_lead(if first_leads { score } else { mirrored }).replace('+', "");
    (!score.contains(0.5)).then_some((first_leads, lead))
}

/// `+17 Elo (95% interval -14 to +50)`, or `at least +406 Elo`
pub(crate) fn open_lead(score: Estimate) -> String {
    let Worded { value, interval } = Worded::elo_of(score);
    match elo(score.value) {
        Some(_) => format!("{value} Elo (95% interval {interval})"),
        None => format!("{interval} Elo"),
    }
}
