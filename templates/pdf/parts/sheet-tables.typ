// The tables in a ruleset's block.
#import "../style.typ": faint, hairline, small-caps, value
#import "look.typ": bold-type
#import "odds.typ": is-odds, under-modes, with-bars
#import "tables/cells.typ": header-text, label-line
#import "tables/fitted.typ": fitted-table, width-of
#import "tables/lines.typ": few-rows, line-of
#import "tables/room.typ": in-room
#import "tables/widths.typ": widest

#let dash = "—"
// A title that is no longer than this takes the place of the first header.
#let short-title = 16
// So many columns of a table of modes stay, however wide it is.
#let main-columns = 4

// The DR ladder runs across: what is left, and under it the DR.
#let ladder(given, color, caption: none, room: none) = in-room(room, room => {
  let labels = given.headers.map(name => header-text(name, fill: color))
  let start = widest(labels) + 0.4em.to-absolute()
  let rungs = given.rows.map(own => (text(size: 0.92em, own.first()), text(..bold-type, own.last())))
  let step = widest(rungs.flatten()) + 0.5em.to-absolute()
  if start + step > room.width {
    return fitted-table(given.headers, given.align, given.rows, color, caption: caption, room: room)
  }
  let lines = calc.ceil(given.rows.len() / calc.floor((room.width - start) / step))
  let across = calc.ceil(given.rows.len() / lines)
  let width = calc.min((room.width - start) / across, 2 * step)
  let spot-of(at) = (center, (start + (at + 0.5) * width - room.width / 2) * room.scale)
  let spots = ((left, 0pt), ..range(across).map(spot-of))
  if caption != none { label-line(caption) }
  for (at, steps) in rungs.chunks(across).enumerate(start: 1) {
    let sticky = at < lines and lines <= few-rows
    line-of((labels.first(), ..steps.map(array.first)), spots, sticky: true)
    line-of((labels.last(), ..steps.map(array.last)), spots, stroke: (bottom: hairline), sticky: sticky)
  }
})

// If a table is too wide, all but the first `kept` cells of each row go on a line under it.
#let folded(headers, sides, rows, color, kept, caption, room, is-labelled: true) = in-room(room, room => {
  if width-of(headers, sides, rows, "most") <= room.width {
    return fitted-table(headers, sides, rows, color, caption: caption, room: room)
  }
  let label(at) = if is-labelled { text(fill: faint, headers.at(at) + ": ") }
  let note-of(row) = {
    let remarks = range(kept, row.len()).filter(at => row.at(at) != dash).map(at => label(at) + row.at(at))
    if remarks.len() > 0 { text(size: 0.92em, remarks.join(h(0.8em, weak: true) + " ")) }
  }
  let main(cells) = cells.slice(0, kept)
  let notes = rows.map(note-of)
  fitted-table(main(headers), main(sides), rows.map(main), color, caption: caption, notes: notes, room: room)
})

#let sheet-table(given, color, go, chart: none, room: none) = {
  let headers = given.headers
  let has-own-title = not is-odds(given) and (given.kind == "ladder" or given.title.len() > short-title)
  let caption = if has-own-title { small-caps(given.title) }
  if not has-own-title { headers.first() = given.title }
  set block(above: 0.6em)
  let has-bars = given.kind == "odds" and chart != none
  // A bar needs a context.
  if has-bars and room == none {
    return block(in-room(none, room => sheet-table(given, color, go, chart: chart, room: room)), above: 0.6em)
  }

  let rows = given.rows.map(row => row.map(cell => if type(cell) == str { cell } else { value(cell, go) }))
  if has-bars { rows = with-bars(rows, chart, color) }
  let labels = none
  if is-odds(given) and given.headers.first() == "Target" {
    (rows, labels) = under-modes(rows, given.rows.map(array.first), name => value(name, go))
  }
  if given.kind == "ladder" {
    ladder(given, color, caption: caption, room: room)
  } else if given.kind == "plain" and headers.len() > main-columns {
    folded(headers, given.align, rows, color, main-columns, caption, room)
  } else if headers.last() == "Why" {
    folded(headers, given.align.slice(0, -2) + "rl", rows, color, headers.len() - 1, caption, room, is-labelled: false)
  } else {
    // The note goes with the last row, so that no column starts with it.
    let note = text(size: 0.92em, fill: faint, emph(given.note))
    let notes = if given.note != "" { (none,) * (rows.len() - 1) + (note,) }
    fitted-table(headers, given.align, rows, color, caption: caption, labels: labels, notes: notes, room: room)
  }
}
