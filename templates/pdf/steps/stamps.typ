// Footers and page numbers, one to a page. They fill their slots once every page is known.
#import "../style.typ": data
#import "../parts/links.typ": page-number
#import "../parts/look.typ": book-type, page-room
#import "../parts/pages.typ": footer
#import "../parts/slots.typ": filling

#show: book-type
#context {
  let width = page-room().width
  for (style, number, title) in data.stamps {
    let stamp = if style == "footer" { footer(number, title, width) } else { page-number(style, number) }
    filling([#stamp], width)
  }
}
