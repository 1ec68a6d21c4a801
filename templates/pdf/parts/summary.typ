// The tables that sum up a chapter's entries. Each row is a piece, so that a long table is set a part at a time.
#import "../style.typ": color-of, faint, hairline
#import "flow/pieces.typ": piece
#import "links.typ": entry-key, line-types, number-room, page-of, plain-link
#import "look.typ": heading-type, page-room, panel-fill
#import "tables/cells.typ": cells-of, columns-of, header-text, last-rows, unstretched
#import "tables/fitted.typ": cuts-of
#import "tables/lines.typ": line-of, spots-of
#import "tables/room.typ": known-room
#import "tables/widths.typ": widths-of
#import "tables/wrapping.typ": wrapped-line
#import "words.typ": contained

#let gap = 22pt
#let title-height = 30pt
#let row-height = 10.5pt
// A short table starts only where there is room for all of it, and a long one where there is room for some rows.
#let short-table = 15
#let least-rows = 8

#let summary-title(given) = piece(columns: 1, {
  let above-table = block.with(sticky: true, above: 0pt, below: 7pt)
  above-table(text(..heading-type, size: 13.5pt, fill: color-of(given.ruleset), contained(given.title)))
  if given.note != "" { above-table(text(..line-types.summary, fill: faint, emph(given.note))) }
})

// A cell that is a little wider than any in the gauge need not wrap: it may take half of what its gap can spare.
#let reaches-of(cut, least-gap, scale) = for (at, width) in cut.widths.enumerate() {
  let gap = cut.shape.gaps.at(if cut.shape.sides.at(at) == "l" { at } else { at - 1 }) / scale
  (width + calc.max(gap - least-gap, 0pt) / 2,)
}

// A `row` in the columns of one `cut` of its table. `widths` are those of its cells on one line.
#let row-body(row, widths, cut, ..options) = {
  let wider-than(limits) = range(cut.chosen.len()).filter(at => widths.at(cut.chosen.at(at)) > limits.at(at))
  if cut.chosen.len() == row.len() and wider-than(cut.reaches) == () { return line-of(row, cut.spots) }
  let squeezed = wider-than(cut.widths)
  wrapped-line(cells-of(row, cut.chosen, cut.shape.widths, squeezed), cut.shape, ..options)
}

// For each table that it is cut into, the head and then the rows. It needs a context.
// The rows of the `gauge` set the widths of the columns, which are so the same in each part.
#let summary-rows(given) = {
  let room = known-room(page-room().width, line-types.summary.size / text.size)
  let number = number-room("summary")
  let row-of((id, name, ..cells)) = (plain-link(id, name), ..cells, page-of(entry-key(id), "summary", number))
  let widths-in((_, ..cells)) = widths-of(unstretched(cells)) + (0pt,)
  let gauge = given.gauge.map(((_, ..cells)) => (..cells, box(..number)))
  let headers = given.headers + ("Page",)
  let names = headers.map(name => header-text(name, fill: color-of(given.ruleset)))
  let row-piece(body) = piece(columns: 1, is-printed: true, {
    set text(..line-types.summary)
    set par(leading: 0.42em)
    body
  })
  let look = (gap: 0.9em.to-absolute(), is-striped: panel-fill != none, spread: true)
  for cut in cuts-of(headers, given.align + "r", columns-of(headers, gauge), room, ..look) {
    cut += (spots: spots-of(cut.shape), reaches: reaches-of(cut, look.gap, room.scale))
    let head = row-body(names, widths-of(names), cut, is-head: true)
    (row-piece(block(width: 100%, stroke: (bottom: 0.6pt + color-of(given.ruleset)), head)),)
    given.rows.map(row => row-piece(row-body(row-of(row), widths-in(row), cut)))
  }
}

// What follows goes to the next page unless `height` is left.
#let room-for(height) = {
  block(breakable: false, height: height, above: gap, below: 0pt)
  v(-height)
}

#let drawn-row(own, ..look) = {
  let height = if own.is-printed { own.height } else { auto }
  block(width: 100%, height: height, spacing: 0pt, breakable: not own.is-printed, ..look, own.body)
}

// A grid repeats the head wherever the table is broken. The last rows stay together, unless one is very tall.
#let drawn-table((head, ..rows), first-row) = {
  let rule = if panel-fill == none { (bottom: hairline) }
  let line((at, own)) = drawn-row(own, stroke: rule, fill: if calc.odd(at) { panel-fill })
  let lines = rows.enumerate(start: first-row).map(line)
  let heights = rows.map(own => if own.is-printed { own.height } else { auto })
  let last = heights.slice(-calc.min(last-rows, rows.len()))
  if auto not in last and last.sum() < page-room().height / 2 {
    lines = (..lines.slice(0, -last.len()), lines.slice(-last.len()).join())
    heights = (..heights.slice(0, -last.len()), last.sum())
  }
  grid(columns: 100%, rows: (auto, ..heights), grid.header(drawn-row(head)), ..lines)
}

// It needs a context.
#let drawn-summary(title, tables, first-row) = {
  let count = tables.first().len() - 1
  if title != none {
    room-for(title-height + row-height * if count <= short-table { count } else { least-rows })
    title.body
  }
  set text(..line-types.summary)
  for own in tables { drawn-table(own, first-row) }
}
