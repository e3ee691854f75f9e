books: {}
questions: {}
