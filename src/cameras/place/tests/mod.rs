mod one_lens;
mod quotes;
