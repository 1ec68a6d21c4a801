// A table that always fits its room. It wraps if it must, and one with too many columns even so is cut into several.
#import "cells.typ": cells-of, columns-of, is-tall, last-rows
#import "gaps.typ": all-gaps, gaps-of
#import "lines.typ": table-of-lines
#import "room.typ": in-room
#import "sharing.typ": shared-out
#import "widths.typ": cut-up, natural-widths, needs-of
#import "wrapping.typ": wrapping-table

#let usual-gap = 0.7em

// The tables that one with these `columns` of cells is cut into, of which there is one if it can fit its `room`.
// Each has the columns that are `chosen` for it, their `widths` in the context's text, and their `shape` on the page.
// `needs` is none if nothing has to wrap.
#let cuts-of(headers, sides, columns, room, gap: 0pt, is-striped: false, spread: false, must-wrap: false) = {
  let edge = if is-striped { gap / 2 } else { 0pt }
  let room-for(sides) = room.width - 2 * edge - all-gaps(sides, gap)
  let on-page(length) = length * room.scale
  let cut-of(chosen, sides, widths, needs) = {
    let spare = calc.max(room-for(sides) - widths.sum(), 0pt)
    let gaps = gaps-of(sides, spare, gap, spread)
    let shape = (sides: sides, widths: widths.map(on-page), gaps: gaps.map(on-page), edge: on-page(edge))
    (chosen: chosen, widths: widths, shape: shape, needs: needs)
  }

  let natural = natural-widths(headers, columns)
  if natural.sum() <= room-for(sides) and not must-wrap { return (cut-of(range(headers.len()), sides, natural, none),) }
  let needs = needs-of(headers, columns)
  cut-up(needs, room.width - 2 * edge, gap).map(chosen => {
    let of(all) = chosen.map(at => all.at(at))
    let own-sides = of(sides.clusters()).join()
    cut-of(chosen, own-sides, shared-out(of(needs), of(natural), room-for(own-sides)), of(needs))
  })
}

// `sides` has an l, a c or an r for each column. The extras are lines that have the table's whole width:
// a `caption` over the headers, and for each row none or one of the `labels` above it and of the `notes` under it.
#let fitted-table(
  headers,
  sides,
  rows,
  color,
  caption: none,
  labels: none,
  notes: none,
  gap: usual-gap,
  stripe: none,
  spread: false,
  has-pictures: false,
  room: none,
) = in-room(room, room => {
  set par(justify: false, leading: 0.42em)
  set text(hyphenate: false)
  let has-tall-notes = notes != none and notes.any(note => is-tall(note, room.width))
  let extras = (caption: caption, labels: labels, notes: notes, has-tall-notes: has-tall-notes)
  let look = (gap: gap.to-absolute(), is-striped: stripe != none, spread: spread, must-wrap: has-pictures)
  let cuts = cuts-of(headers, sides, columns-of(headers, rows), room, ..look)
  for (number, (chosen, widths, shape, needs)) in cuts.enumerate() {
    if needs == none { return table-of-lines(headers, rows, extras, shape, color, stripe) }
    let of(all) = chosen.map(at => all.at(at))
    let squeezed = range(chosen.len()).filter(at => widths.at(at) < needs.at(at).most)
    let has-tall(row, share: 1) = of(row).zip(widths).any(((cell, width)) => is-tall(cell, share * width))
    if chosen.len() == headers.len() and squeezed == () and not has-tall(headers) and not has-pictures {
      return table-of-lines(headers, rows, extras, shape, color, stripe, headers-wrap: true)
    }
    let is-plain-and-long = labels == none and notes == none and rows.len() > 2 * last-rows
    let keeps-end = is-plain-and-long and not rows.slice(-last-rows).any(has-tall.with(share: 2 / last-rows))
    wrapping-table(
      cells-of(headers, chosen, shape.widths, squeezed),
      rows.map(row => cells-of(row, chosen, shape.widths, squeezed)),
      extras + (notes: if number == 0 { notes }),
      shape,
      color,
      stripe,
      repeats-head: not has-tall(headers),
      rows-break: has-tall-notes or has-tall(headers) or rows.any(has-tall),
      kept: if keeps-end { last-rows } else { 1 },
    )
  }
})

// A table's width when each column has its "fair" width, or its "most". It needs a context.
#let width-of(headers, sides, rows, kind, gap: usual-gap) = {
  let widths = needs-of(headers, columns-of(headers, rows)).map(need => need.at(kind))
  widths.sum() + all-gaps(sides, gap.to-absolute())
}

// Whether a table would be cut into several in a room of this `width`. It needs a context.
#let is-cut(headers, rows, width, gap) = {
  cut-up(needs-of(headers, columns-of(headers, rows)), width, gap.to-absolute()).len() > 1
}

// Templates that were copied from a release call this. It works out its own `columns`.
#let figures(headers, sides, rows, color, columns: none, gap: usual-gap) = {
  fitted-table(headers, sides, rows, color, gap: gap)
}
