// How much width each column of a table needs. All of this needs a context.
#import "../words.typ": text-of
#import "cells.typ": header-text, span-start

// A column of prose is hard to read if it is narrower than this, and a word that is longer than that may be broken.
#let readable = 7.5em
#let longest-word = 11em
// A header is not wrapped to be narrower than this.
#let short-header = 2.8em

// Texts are measured one by one, since most come again in other tables and Typst remembers them.
// A box that gives its width, as a bar does, is not measured at all.
#let widths-of(lines) = lines.map(line => {
  let is-sized = type(line) == content and line.func() == box and line.has("width")
  0.1pt + if is-sized { line.width.length.to-absolute() } else { measure(line).width }
})
#let widest(lines) = calc.max(0.1pt, ..widths-of(lines))

#let words-in(cells) = ("", ..cells.map(text-of)).join(" ").replace(span-start, found => found.text + " ").split(" ")

// For each column, the width at which none of its cells wraps.
#let natural-widths(headers, columns) = {
  headers.zip(columns).map(((name, cells)) => widest((header-text(name), ..cells)))
}

// For each column: its `least` width, a `fair` one, the `most` that it can use, and the widths of its `cells`.
#let needs-of(headers, columns) = (
  headers
    .zip(columns)
    .map(((name, cells)) => {
      let unwrapped = calc.min(widest((header-text(name),)), short-header.to-absolute())
      let title = calc.max(unwrapped, widest(words-in((name,)).map(header-text)))
      let widths = widths-of(cells)
      let most = calc.max(title, ..widths)
      let least = calc.min(most, longest-word.to-absolute(), calc.max(title, widest(words-in(cells))))
      let lengths = cells.map(cell => text-of(cell).len())
      // A column in which only a few cells are long may wrap those.
      let usual = most * calc.min(1, 2 * lengths.sum(default: 1) / calc.max(1, lengths.len() * calc.max(1, ..lengths)))
      let fair = calc.max(least, calc.min(usual, readable.to-absolute()))
      (least: least, fair: fair, most: most, cells: widths)
    })
)

// The columns of each table that one too wide for `room` is cut into. Each starts with the first column.
#let cut-up(needs, room, gap) = {
  let widths = needs.map(need => (need.least + need.fair) / 2 + gap)
  let cut(limit) = {
    let (tables, used) = (((0,),), widths.first())
    for at in range(1, widths.len()) {
      if used + widths.at(at) > limit and tables.last().len() > 1 {
        tables.push((0,))
        used = widths.first()
      }
      tables.last().push(at)
      used += widths.at(at)
    }
    tables
  }
  // The narrowest cut that makes no more tables is the most even.
  let fewest = cut(room + gap).len()
  range(5, 11).map(tenths => cut((room + gap) * tenths / 10)).find(tables => tables.len() <= fewest)
}
