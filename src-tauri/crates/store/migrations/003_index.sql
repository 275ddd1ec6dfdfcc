-- Whatever is found by meaning and keywords together: skills, tools, memories, chats and notes.
CREATE TABLE documents (
    -- Never reused, and new whenever the text changes, so a vector cannot land on the wrong text.
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    collection INTEGER NOT NULL,
    key        TEXT NOT NULL,
    scope      TEXT,
    -- How many terms the text has.
    length     INTEGER NOT NULL,
    digest     INTEGER NOT NULL,
    -- What made `words` and the vector; empty until then.
    model      TEXT NOT NULL DEFAULT '',
    text       TEXT NOT NULL,
    words      BLOB,
    UNIQUE (collection, key)
) STRICT;
CREATE INDEX documents_by_scope ON documents (collection, scope, length, digest);
CREATE INDEX documents_by_digest ON documents (digest);
CREATE INDEX documents_by_model ON documents (model, collection);

-- Each term begins with its collection's digit, which keeps the collections' counts apart.
CREATE VIRTUAL TABLE document_terms USING fts5 (terms, tokenize = 'ascii');
INSERT INTO document_terms (document_terms, rank) VALUES ('secure-delete', 1);
CREATE VIRTUAL TABLE document_vocabulary USING fts5vocab (document_terms, 'row');

-- Vectors have length one, so the default distance ranks as the cosine does. Small chunks make
-- reading one vector cheap.
CREATE VIRTUAL TABLE document_vectors USING vec0 (
    collection INTEGER PARTITION KEY,
    vector     FLOAT[384],
    chunk_size = 64
);
