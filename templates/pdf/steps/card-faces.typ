// A page for the face of each card. What no card can hold comes after them, on pages of the paper's size.
#import "../style.typ": data
#import "../parts/card.typ": card, card-edge, card-size, face
#import "../parts/flow/continued.typ": marked-where-broken
#import "../parts/look.typ": card-type, paper-fill
#import "../parts/slots.typ": report
#import "../parts/words.typ": within

#let room = (width: card-size.width - 2 * card-edge, height: card-size.height - 2 * card-edge)
#let page-margin = 0.6in

#show: card-type
#context within(room.width - 2em.to-absolute(), context {
  let cards = data.entries.map(given => card(given, room))
  let fitting = cards.filter(body => body != none)
  report(fitting.len())
  for body in fitting { page(..room, margin: 0pt, fill: none, block(..room, breakable: false, body)) }
  for (given, body) in data.entries.zip(cards) {
    if body != none { continue }
    let whole = marked-where-broken(given.sheet.name, page.width - 2 * page-margin, face(given, may-break: true))
    page(fill: paper-fill, margin: page-margin, whole)
  }
})
