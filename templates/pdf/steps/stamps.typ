// Footers and page numbers, one to a page. They fill their slots once every page is known.
#import "../style.typ": data
#import "../parts/links.typ": page-number
#import "../parts/look.typ": book-type, page-room
#import "../parts/pages.typ": footer

#show: book-type
#context {
  let width = page-room().width
  set page(width: width, height: auto, margin: 0pt, fill: none)
  for (style, number, title) in data.stamps {
    pagebreak(weak: true)
    if style == "footer" { footer(number, title, width) } else { page-number(style, number) }
  }
}
