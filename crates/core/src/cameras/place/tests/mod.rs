mod one_lens;
mod quotes;
mod thinning;
