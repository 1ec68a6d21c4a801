// Drawing pieces where the plan puts them.
#import "../../style.typ": data, ink
#import "../look.typ": column-width, gutter
#import "../slots.typ": next-pages-are, piece-slot
#import "../summary.typ": drawn-summary
#import "continued.typ": continued, end-of, mark-height, marked-where-broken
#import "pieces.typ": body-of

#let title-gap = data.title_gap * 1pt

// A planned piece with its `body`, which is a slot unless its passage is `set-again` here.
#let filled(planned, set-again, is-wide: false) = {
  let own = planned + (above: planned.above * 1pt, height: planned.height * 1pt)
  if own.is-printed { return own + (body: piece-slot("piece:" + str(own.at) + ":" + own.passage)) }
  let source = set-again.at(own.passage).at(own.at)
  let body = if is-wide and source.wide != none { source.wide } else { body-of(source, own.added * 1pt) }
  own + (body: body, topic: source.topic)
}

// `pieces` in lists, with one list for each entry and one for each piece that is in none.
#let by-entry(pieces) = {
  let lists = ()
  for own in pieces {
    if own.joins and lists.len() > 0 { lists.last().push(own) } else { lists.push((own,)) }
  }
  lists
}

#let height-of(pieces) = pieces.map(own => own.above + own.height).sum() - pieces.first().above

// What may not break is told its height. Otherwise Typst would take it to fit in a short column, and overflow.
#let slab(body, above, height, sticky: false) = {
  block(width: 100%, height: height, breakable: height == auto, above: above, below: 0pt, sticky: sticky, body)
}

#let drawn-piece(own, may-break) = {
  let breaks = own.fluid and may-break and not own.is-printed
  slab(own.body, own.above, if breaks { auto } else { own.height }, sticky: own.sticky)
}

#let drawn-stack(pieces, may-break: false) = {
  pieces.first().above = 0pt
  for own in pieces { drawn-piece(own, may-break) }
}

// An entry, or one column's share of it. It can only be broken with a mark.
#let drawn-entry(pieces, width) = {
  let first = pieces.first()
  let spills = pieces.any(own => own.spills)
  if spills { pieces = pieces.map(own => own + (body: own.body + end-of(own.topic))) }
  let body = drawn-stack(pieces, may-break: spills)
  let height = height-of(pieces)
  if first.joins {
    body = continued(first.name, width) + body
    height += mark-height
  }
  if spills { slab(marked-where-broken(first.name, width, body), first.above, auto) } else {
    slab(body, first.above, height)
  }
}

// What lies between two planned ends of columns.
#let drawn-run(pieces, width) = for list in by-entry(pieces) {
  if list.first().name == none { drawn-piece(list.first(), true) } else { drawn-entry(list, width) }
}

#let drawn-wide(titles, halves, above) = {
  let rule = block(spacing: title-gap / 2, line(length: 100%, stroke: 0.6pt + ink))
  let body = grid(columns: (1fr, 1fr), gutter: gutter, ..halves.map(drawn-stack))
  slab(drawn-stack(titles) + rule + body, above, height-of(titles) + title-gap + calc.max(..halves.map(height-of)))
}

#let drawn-columns(count, runs, above) = {
  let body = runs.map(run => drawn-run(run, column-width(count))).join(colbreak())
  slab(columns(count, gutter: gutter, body), above, auto)
}

// One of the plan's slabs. It needs a context.
#let drawn(given, set-again) = {
  let all(pieces, ..options) = pieces.map(own => filled(own, set-again, ..options))
  let above = given.at("above", default: 0) * 1pt
  if given.kind == "break" {
    pagebreak(weak: true)
  } else if given.kind == "columns" {
    drawn-columns(given.count, given.runs.map(all), above)
  } else if given.kind == "wide" {
    drawn-wide(all(given.titles, is-wide: true), given.halves.map(all), above)
  } else if given.kind == "across" {
    slab(drawn-stack(all(given.stack), may-break: true), above, auto)
  } else if given.kind == "head" {
    slab(filled(given.piece, set-again).body, above, auto)
  } else if given.kind == "summary" {
    let title = if given.title != none { filled(given.title, set-again) }
    drawn-summary(title, given.tables.map(all), given.first_row)
  } else {
    let foot = filled(given.piece, set-again)
    next-pages-are(foot.topic)
    v(1fr)
    foot.body
  }
}
