//! Threads, files, jars and embedding, as their users meet them.
