//! What the table of people needs of each of its columns.

pub(super) trait Column {
    /// What a new row is made from.
    type Start;

    fn rows(&self) -> usize;
    fn add_row(&mut self, start: Self::Start);
    /// `kept` has a flag for each row.
    fn keep_rows(&mut self, kept: &[bool]);
    /// Bytes.
    fn weight(&self) -> usize;
}

impl<T> Column for Vec<T> {
    type Start = T;

    fn rows(&self) -> usize {
        self.len()
    }

    /// It grows by an eighth. Doubling would leave a crowd's columns half empty after one birth.
    fn add_row(&mut self, start: T) {
        if self.len() == self.capacity() {
            self.reserve_exact(self.len() / 8 + 16);
        }
        self.push(start);
    }

    fn keep_rows(&mut self, kept: &[bool]) {
        let mut kept = kept.iter();
        self.retain(|_| kept.next() == Some(&true));
    }

    fn weight(&self) -> usize {
        size_of_val(&self[..])
    }
}
