// The book's first page, which also gives the file its title and authors.
#import "../style.typ": data
#import "../parts/cover.typ": cover
#import "../parts/look.typ": book-type
#import "../parts/page-check.typ": page-check

#set document(title: data.supplement.title, author: data.supplement.authors, date: none)
#show: book-type
// This page is thrown away with the specimen, so that the cover starts on an odd one.
#page(counter(page).update(0) + page-check())
#cover(data.supplement, data.cover)
// So is this one. It stands for the rest of the book, so that a cover may end in a page break.
#pagebreak(weak: true)
#box()
