// A table whose cells may wrap.
#import "../../style.typ": hairline
#import "cells.typ": header-text, note-inset, padding, sides-by-letter

// A table's last column has no width. A cell of it keeps the `count` rows that it spans on one page.
#let tie(count) = table.cell(rowspan: count, inset: 0pt, stroke: none, none)

// The arguments of a `table` that give its columns this shape.
#let columns-in(shape) = {
  let insets = shape.gaps.map(gap => (left: 0pt, right: gap, y: padding))
  insets.first().left += shape.edge
  insets.last().right += shape.edge
  (
    columns: shape.widths.zip(insets).map(((width, inset)) => width + inset.left + inset.right) + (0pt,),
    align: shape.sides.clusters().map(side => sides-by-letter.at(side)) + (left,),
    inset: insets + (0pt,),
  )
}

// One row on its own.
#let wrapped-line(cells, shape, is-head: false) = {
  if is-head { cells = cells.map(table.cell.with(align: bottom)) }
  table(..columns-in(shape), stroke: none, ..cells)
}

// `extras` are as fitted.typ describes them, and so many of the last rows are `kept` together.
// A head that might be taller than a page cannot be repeated, and such a row must be free to break.
#let wrapping-table(headers, rows, extras, shape, color, stripe, repeats-head: true, rows-break: false, kept: 1) = {
  let (caption, labels, notes) = extras
  let across = table.cell.with(colspan: shape.widths.len(), align: left)
  let head = headers.map(name => header-text(name, fill: color))
  if repeats-head { head = head.map(table.cell.with(align: bottom)) }
  head.push(tie(1))
  if caption != none { head = (across(stroke: none, caption), tie(1), ..head) }
  if repeats-head { head = (table.header(..head),) }

  let first-kept = rows.len() - kept
  let cells = for (at, row) in rows.enumerate() {
    if labels != none and labels.at(at) != none {
      (table.header(level: 2, across(stroke: (bottom: none), labels.at(at)), tie(1)),)
    }
    if notes != none and notes.at(at) != none {
      row.map(table.cell.with(stroke: (bottom: none))) + (tie(2), across(inset: note-inset, notes.at(at)))
    } else {
      row
      if at < first-kept { (tie(1),) } else if at == first-kept { (tie(kept),) }
    }
  }

  set table.cell(breakable: rows-break)
  table(
    ..columns-in(shape),
    fill: if stripe != none { (_, y) => if calc.even(y) and y > 0 { stripe } },
    stroke: if stripe == none { (x: none, top: none, bottom: hairline) },
    table.hline(y: if caption == none { 1 } else { 2 }, stroke: 0.6pt + color),
    ..head,
    ..cells,
  )
}
