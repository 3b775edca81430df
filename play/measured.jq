# Makes measured.json from the report.json of `kingrace reproduce`.
{ command } + (
  .variants | map({
    key: .variant,
    value: .ladder | map(select(.opponent != "racer") | .summary.pairings[0] as $pairing | {
      key: .player,
      value: ({ opponent, games: ($pairing | .wins + .draws + .losses) }
        + ($pairing | { score, score_low, score_high }))
    }) | from_entries
  }) | from_entries
)
