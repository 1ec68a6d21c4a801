// An entry, as pieces for the columns. All of this needs a context.
#import "../style.typ": data, facts, picture, prose, small-caps, stat-block
#import "flow/pieces.typ": piece, together
#import "links.typ": entry-key, go
#import "look.typ": heading-type
#import "pictures.typ": size-within
#import "prose.typ": has-pictures
#import "prose-pieces.typ": picture-piece, prose-piece, with-figures
#import "slots.typ": bookmark
#import "words.typ": contained-name, within

// No more text than this stands beside a picture, as book.json counts it. The facts do too, after far less.
#let most-beside = 480
#let most-beside-with-facts = 240

// A name stands above its kind in a column, and beside it across the page.
#let title-piece(sheet, level) = {
  let name = text(..heading-type, size: 13.5pt, contained-name(sheet.name, {
    set par(leading: 0.35em)
    sheet.name
  }))
  let kind = small-caps(sheet.kind)
  let aside = contained-name(sheet.kind, kind)
  let wide = grid(
    columns: (2fr, 1fr),
    gutter: 1em,
    align: (left, right + bottom),
    name, aside,
  )
  let mark = bookmark(entry-key(sheet.id), level, sheet.name)
  piece(mark + block(below: 0.55em, name) + kind, wide: mark + wide, above: 16pt, sticky: true)
}

// An upright picture stands beside the words, and is not much taller than they are.
#let beside(path, width, words) = {
  let gap = 9pt
  let left-of(size) = width - size.width - gap
  let largest = size-within(path, 0.4 * width, 6cm)
  let height = measure(words, width: left-of(largest)).height
  let size = size-within(path, largest.width, calc.min(calc.max(height, 3.2cm), 6cm))
  grid(
    columns: (1fr, size.width),
    gutter: gap,
    within(left-of(size), words), picture(path, ..size),
  )
}

// How many of the paragraphs stand beside the entry's picture. It gives none if the picture stands above them.
#let count-beside(given, width) = {
  if size-within(given.sheet.image, width, 6cm).width > 0.6 * width { return }
  let (count, length) = (0, 0)
  for node in given.prose {
    length += json.encode(node, pretty: false).len()
    if node.first() != "p" or length > most-beside or has-pictures(node.at(2)) { break }
    count += 1
  }
  if count > 0 or given.prose.len() == 0 { count }
}

// The picture, the description and the facts.
#let introduction(given, width) = {
  let (path, nodes) = (given.sheet.image, given.prose)
  let said = facts(given.sheet.facts, go)
  if said != none { said = block(text(size: 9pt, par(leading: 0.5em, justify: false, said))) }
  let count = if path != none { count-beside(given, width) }
  let is-brief = json.encode(nodes, pretty: false).len() <= most-beside-with-facts
  if count == nodes.len() and is-brief { return (piece(beside(path, width, [#prose(nodes, go)#said])),) }
  if count != none {
    (piece(beside(path, width, prose(nodes.slice(0, count), go))),)
    nodes = nodes.slice(count)
  } else if path != none {
    (picture-piece(path, width, 7.5cm, sticky: true),)
  }
  with-figures(nodes).map(node => prose-piece(node, width))
  if said != none { (piece(said),) }
}

#let entry(given, level, width) = {
  let sheet = given.sheet
  let pieces = (title-piece(sheet, level), ..introduction(given, width))
  if pieces.len() > 1 { pieces.at(1).above = 7pt }
  for (at, own) in sheet.blocks.enumerate() {
    let title = if data.has_several_rulesets { own.title }
    // It is worked out only if it is drawn, since a page may set just the title or the picture again.
    let body = _ => stat-block(own + (width: width, title: title), (id, body) => body)
    pieces.push(piece(body, above: if at == 0 { 8pt } else { 3pt }, topic: title))
  }
  pieces.last().sticky = false
  together(sheet.name, pieces)
}
