// A paragraph, a list or a picture as a piece for the columns. All of this needs a context.
#import "../style.typ": prose
#import "flow/pieces.typ": piece
#import "links.typ": go
#import "pictures.typ": captioned, centered-picture, size-within
#import "prose.typ": has-pictures, length-in

#let longest-caption = 300

// A picture may shrink to the `least` share of its size, to let what is around it fit. `height` is with any caption.
#let picture-piece(path, width, height, caption: none, least: 60%, ..options) = {
  let words = captioned(caption)
  let most = size-within(path, width, height - measure(words, width: width).height).height
  let smallest = calc.max(least * most, calc.min(most, 2.6cm))
  let body = extra => centered-picture(path, width, smallest + extra) + words
  piece(body, is-picture: true, give: most - smallest, ..options)
}

// The `path` and `caption` of a paragraph's picture, if it holds nothing else. A long caption is left to prose.
#let lone-picture(node) = {
  let (tag, argument, children) = node
  if tag == "img" { return (path: argument, caption: none) }
  if tag == "figure" {
    let art = lone-picture(children.first())
    return art + (caption: (art.caption, prose(children.last().at(2), go)).filter(own => own != none).join(linebreak()))
  }
  let has-one-element = children.len() == 1 and type(children.first()) != str
  if tag not in ("p", "title") or not has-one-element or argument.len() > longest-caption { return }
  let art = lone-picture(children.first())
  if art != none and tag == "title" { art + (caption: argument) } else { art }
}

#let is-caption(nodes) = {
  let is-italic = nodes.len() == 1 and type(nodes.first()) != str and nodes.first().first() == "em"
  is-italic and not has-pictures(nodes) and length-in(nodes) <= longest-caption
}

// Blocks in which a picture and the line of italics after it are one "figure".
#let with-figures(nodes) = {
  let blocks = ()
  for node in nodes {
    let (tag, _, children) = node
    let parts = if tag == "p" { children.filter(own => own not in (" ", "\n", ("br", "", ()))) } else { () }
    let last = blocks.at(-1, default: ("figure",))
    if is-caption(parts) and last.first() != "figure" and lone-picture(last) != none {
      blocks.last() = ("figure", "", (last, ..parts))
    } else if parts.len() == 2 and is-caption(parts.slice(1)) and lone-picture(("p", "", parts.slice(0, 1))) != none {
      blocks.push(("figure", "", parts))
    } else {
      blocks.push(node)
    }
  }
  blocks
}

// Any picture is no more than `tallest`, and may shrink to `least`.
#let prose-piece(node, width, tallest: 8cm, least: 60%) = {
  let art = lone-picture(node)
  if art != none { return picture-piece(art.path, width, tallest, caption: art.caption, least: least, above: 10pt) }
  let tag = node.first()
  let body = {
    set par(justify: tag == "p")
    set text(hyphenate: tag == "p", costs: (hyphenation: 200%))
    prose((node,), go)
  }
  let pitch = if tag == "p" { measure[A].height + par.leading.to-absolute() }
  let above = if tag == "h" { 13pt } else { 10pt }
  piece(body, above: above, sticky: tag == "h", fluid: tag in ("p", "ul", "ol"), pitch: pitch)
}
