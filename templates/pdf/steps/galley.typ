// Measures the pieces of some passages. Each that can be copied into the book as it is gets a page of its own size.
#import "../style.typ": data
#import "../parts/flow/pieces.typ": body-of, in-columns
#import "../parts/look.typ": book-type, column-width, page-room
#import "../parts/passages.typ": pieces-of
#import "../parts/slots.typ": filling, report

#show: book-type

#let galley-of(pieces) = {
  let (pages, reports) = (none, ())
  let (widths, page-width) = ((1, 2, 3).map(column-width), page-room().width)
  let leading = par.leading.to-absolute().pt()
  for own in pieces {
    let (body, width) = (body-of(own, 0pt), widths.at(own.columns - 1))
    let is-printed = own.is-printed and body != none
    if is-printed { pages += filling(body, width) }
    reports.push((
      height: if is-printed { 0 } else { measure(body, width: width).height.pt() },
      wide-height: if own.wide != none { measure(own.wide, width: page-width).height.pt() },
      columns: own.columns,
      above: own.above.pt(),
      give: own.give.pt(),
      sticky: own.sticky,
      fluid: own.fluid,
      is-picture: own.is-picture,
      is-printed: is-printed,
      pitch: if own.pitch != none { own.pitch.pt() },
      leading: leading,
      name: own.name,
      joins: own.joins,
    ))
  }
  report((full: page-room().height.pt(), pieces: reports))
  pages
}

// One context serves them all, so that what Typst has worked out for one passage holds for the next.
#in-columns(data.narrowest, context for given in data.passages { galley-of(pieces-of(given)) })
