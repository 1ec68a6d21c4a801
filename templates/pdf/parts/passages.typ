// The book is a run of passages, such as a heading, some prose or an entry. This makes their pieces.
// All of this needs a context.
#import "../style.typ": data, prose, rust
#import "back.typ": index-pieces, rules-pieces
#import "entry.typ": entry
#import "flow/pieces.typ": piece
#import "front.typ": contents-line, credits
#import "links.typ": go
#import "look.typ": column-width, italic-type, page-room
#import "pages.typ": display, opener, ruled-heading
#import "pictures.typ": is-page-sized, size-within
#import "prose.typ": code-scale, least-code, table-gap, table-parts, table-scale
#import "prose-pieces.typ": lone-picture, picture-piece, prose-piece, with-figures
#import "summary.typ": summary-rows, summary-title
#import "tables/fitted.typ": is-cut, width-of
#import "words.typ": contained

// The most of a page's height that a picture may take in a column, across the page, and as a page of its own.
#let tallest-picture = (column: 55%, wide: 48%, page: 97%)
// The least of its size that it shrinks to, to let a page be filled.
#let least-picture = (column: 85%, wide: 60%, page: 75%)
// Code spans the page rather than shrink to less than this.
#let least-code-in-a-column = 0.8
// A table of so few rows stays in its column, unless it would have to be cut.
#let few-rows = 3
// The most text in a standfirst, as book.json counts it.
#let longest-standfirst = 520

#let heading-piece(given) = {
  let words = if given.nodes == none { given.title } else { [#prose(given.nodes, go)] }
  let size = (18pt, 13pt).at(given.level - 2, default: 10.5pt)
  let title = text(fill: rust, display(size, given.key, given.level, given.title, words: words))
  if given.level > 2 { return piece(title, above: 15pt, sticky: true) }
  piece(block(width: 100%, inset: (bottom: 6pt), stroke: (bottom: 1pt + rust), title), above: 20pt, sticky: true)
}

#let wide-picture(art) = {
  let (width, height) = page-room()
  let is-wide = size-within(art.path, width, tallest-picture.wide * height).width > 0.95 * width
  let kind = if is-wide { "wide" } else if is-page-sized(art.path, width, height) { "page" }
  if kind == none { return }
  let options = (caption: art.caption, least: least-picture.at(kind), above: 14pt)
  picture-piece(art.path, width, tallest-picture.at(kind) * height, ..options)
}

#let is-cramped((tag, _, children)) = {
  if tag == "pre" {
    let fits-page = code-scale(children.first(), page-room().width) >= least-code
    return fits-page and code-scale(children.first(), column-width(2)) < least-code-in-a-column
  }
  if tag != "table" { return false }
  let (headers, sides, rows) = table-parts(children, cell => prose(cell, go))
  let gap = table-gap(headers)
  let room = column-width(2) / table-scale - gap.to-absolute()
  if rows.len() <= few-rows { return is-cut(headers, rows, room, gap) }
  width-of(headers, sides, rows, "fair", gap: gap) > room
}

// A large picture spans the page, as does a table or code that a column would cramp. For anything else it gives none.
#let wide-piece(node) = {
  let art = lone-picture(node)
  if art != none { wide-picture(art) } else if is-cramped(node) { piece(prose((node,), go)) }
}

// A few words of introduction stand across the page, in larger type.
#let is-standfirst(nodes) = {
  let is-plain = nodes.all(node => node.first() == "p" and lone-picture(node) == none)
  is-plain and json.encode(nodes, pretty: false).len() < longest-standfirst
}

#let standfirst(nodes) = {
  let words = text(size: 11.5pt, ..italic-type, contained(prose(nodes, go)))
  piece(pad(right: 4%, bottom: 4pt, words), columns: 1)
}

// A heading or a lone paragraph spans the page too, when it stands beside what does.
#let may-span(own) = own + (wide: own.body)

#let prose-pieces(nodes) = {
  let tallest = tallest-picture.column * page-room().height
  let pieces = with-figures(nodes).map(node => {
    let wide = wide-piece(node)
    if wide != none { return wide + (columns: 1) }
    prose-piece(node, column-width(2), tallest: tallest, least: least-picture.column)
  })
  let is-company = (false, ..pieces.map(own => own.columns == 2 and not own.sticky), false)
  for (at, own) in pieces.enumerate() {
    let is-lone = own.fluid and not is-company.at(at) and not is-company.at(at + 2)
    if own.sticky or is-lone { (may-span(own),) } else { (own,) }
  }
}

#let text-pieces(given) = {
  if given.is_whole and given.follows == none and is-standfirst(given.prose) { return (standfirst(given.prose),) }
  let pieces = prose-pieces(given.prose)
  if given.follows == "entry" { pieces.first().above = 18pt }
  pieces
}

// A description that is printed in a neighbor.
#let as-described(id) = {
  let stop = if data.names.at(id).ends-with(".") { "" } else { "." }
  (("p", "", ("As ", ("entry", id, ()), stop)),)
}

#let entry-pieces(given) = {
  let own = given.entry
  if not given.shows_picture { own.sheet.image = none }
  if given.described_in != none { own.prose = as-described(given.described_in) }
  let pieces = entry(own, given.level, column-width(2))
  if given.follows == "heading" { pieces.first().above = 11pt }
  pieces
}

#let across(body, ..options) = (piece(body, columns: 1, ..options),)

#let pieces-by-kind = (
  opener: given => across(opener(given.key, given.title, kicker: given.kicker, is-at-top: given.is_at_top)),
  ruled-heading: given => across(ruled-heading(given.key, given.title)),
  heading: given => (may-span(heading-piece(given)),),
  prose: text-pieces,
  entry: entry-pieces,
  summary-title: given => (summary-title(given),),
  summary-rows: summary-rows,
  contents: given => given.lines.map(line => contents-line(line, given.columns)),
  credits: given => across(credits(given.supplement, given.prose, given.notice), topic: "Credits"),
  rules: given => rules-pieces(given.block, given.columns),
  index: given => index-pieces(given.lines),
)

#let pieces-of(given) = pieces-by-kind.at(given.kind)(given)
