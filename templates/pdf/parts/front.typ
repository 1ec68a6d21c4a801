// The contents and the credits.
#import "../style.typ": faint, hairline, prose
#import "flow/pieces.typ": piece
#import "links.typ": go, line-types, listed, number-room, web-link
#import "look.typ": minor-heading-type
#import "words.typ": contained

// It needs a context.
#let contents-line(given, columns) = {
  let style = if given.level == 1 { "chapter" } else if given.is_parent { "parent" } else { "plain" }
  let line = listed(given.key, given.title, style, number-room(style))
  if given.level > 1 { line = pad(left: (given.level - 2) * 0.7em, line) }
  let above = if given.level == 1 { 13pt } else { 5.2pt }
  piece(text(..line-types.at(style), line), columns: columns, above: above, sticky: given.is_parent, is-printed: true)
}

#let credits(about, nodes, notice) = block(stroke: (top: hairline), inset: (top: 1em), width: 100%, above: 2em, {
  set text(size: 9pt)
  set par(spacing: 0.7em)
  block(sticky: true, below: 0.8em, text(..minor-heading-type, "Credits and license"))
  let books = about.at("requires", default: (:)).values()
  let required = books.map(book => [#web-link(book.url, emph(book.title)), version #book.version])
  contained({
    if about.authors.len() > 0 { par("Written by " + about.authors.join(", ", last: " and ") + ".") }
    prose(nodes, go)
    if required.len() > 0 { par[Builds on #required.join("; ", last: "; and ").] }
    if about.license != none { par(about.license) }
    if about.url != none { par(web-link(about.url, about.url)) }
    par(text(fill: faint, notice))
  })
})
