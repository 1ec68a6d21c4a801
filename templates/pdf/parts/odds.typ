// The rows of a table of odds.
#import "look.typ": is-printer-friendly
#import "words.typ": text-of

// A target's name and a mode that are together longer than this would wrap.
#let longest-label = 28
#let in-brackets = regex("^ \\((.*)\\)$")
#let title-start = regex("^Odds of a (.)")

#let is-odds(given) = given.kind.ends-with("odds")

// A chance as a bar, with its figure after it. It needs a context.
#let bar(chance, color, body) = {
  let track = if is-printer-friendly { (stroke: 0.3pt + color) } else { (fill: color.transparentize(82%)) }
  let (width, height) = measure(">100%")
  let in-em(length) = length / text.size * 1em
  box(width: 2.2em + 0.8 * in-em(width), height: in-em(height), {
    place(bottom, rect(width: 1.8em, height: 0.55em, ..track))
    place(bottom, rect(width: 1.8em * chance, height: 0.55em, fill: color))
    place(bottom + right, body)
  })
}

#let with-bars(rows, chart, color) = for ((name, chance, ..rest), own) in rows.zip(chart.bars) {
  ((name, bar(own.chance, color, chance), ..rest),)
}

// A weapon's rows each name a target and a mode. If that is long, each mode is named once, above its targets.
// `names` are the first cells as book.json has them, and `show-value` sets one. It gives the rows and their labels.
#let under-modes(rows, names, show-value) = {
  if names.any(name => type(name) != array) { return (rows, none) }
  let parts = names.map(array.flatten)
  let modes = parts.map(((_, ..words)) => words.join().replace(in-brackets, found => found.captures.first()))
  let is-short = rows.all(row => text-of(row.first()).len() <= longest-label)
  let has-modes = parts.all(own => own.at(1).starts-with(" ("))
  if is-short or modes.dedup().len() == modes.len() or not has-modes { return (rows, none) }
  let label((at, mode)) = if at == 0 or mode != modes.at(at - 1) { emph(mode.trim()) }
  let indented(((_, ..cells), own)) = (pad(left: 0.6em, show-value(own.first())), ..cells)
  (rows.zip(parts).map(indented), modes.enumerate().map(label))
}

// A table's title for where no heading says whose it is.
#let titled-for(ruleset, given) = {
  let title = given.title.replace(title-start, found => upper(found.captures.first()))
  given + (title: title + " (" + ruleset + ")")
}
