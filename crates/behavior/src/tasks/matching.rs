/// Finds a heaviest matching by the Hungarian method, in its form with shortest augmenting paths. It takes
/// `rows² × columns` steps at worst.
#[derive(Clone, Debug, Default)]
pub(super) struct Matcher {
    /// Prices such that no pair weighs more than its row's and its column's together, and matched pairs just that.
    row_prices: Vec<i64>,
    columns: Vec<Column>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Column {
    price: i64,
    row: Option<usize>,
    /// The least by which the prices exceed the weight, over the rows that the search has reached.
    slack: i64,
    /// The column whose row gives that slack, or none for the row being added.
    before: Option<usize>,
    is_reached: bool,
}

impl Matcher {
    /// Gives each row a column of its own, for the greatest sum of weights. There must be no more rows than columns.
    pub(super) fn solve(
        &mut self,
        rows: usize,
        columns: usize,
        weight: impl Fn(usize, usize) -> i64,
    ) -> impl Iterator<Item = (usize, usize)> {
        self.row_prices.clear();
        self.row_prices.resize(rows, 0);
        self.columns.clear();
        self.columns.resize(columns, Column::default());
        for row in 0..rows {
            let free = self.search(row, &weight);
            self.augment(row, free);
        }
        self.columns.iter().enumerate().filter_map(|(index, column)| Some((column.row?, index)))
    }

    /// Dijkstra's search from a new row to a free column, through matched pairs, changing prices as it goes.
    fn search(&mut self, new_row: usize, weight: impl Fn(usize, usize) -> i64) -> usize {
        for column in &mut self.columns {
            (column.slack, column.is_reached) = (i64::MAX, false);
        }
        let (mut row, mut before) = (new_row, None);
        loop {
            // A free column wins a tie, so that equal weights don't make every search a long one.
            let mut nearest = (i64::MAX, true, 0);
            for (index, column) in self.columns.iter_mut().enumerate().filter(|(_, column)| !column.is_reached) {
                let slack = self.row_prices[row] + column.price - weight(row, index);
                if slack < column.slack {
                    (column.slack, column.before) = (slack, before);
                }
                nearest = nearest.min((column.slack, column.row.is_some(), index));
            }
            let (slack, _, index) = nearest;
            self.reprice(new_row, slack);
            self.columns[index].is_reached = true;
            let Some(owner) = self.columns[index].row else { return index };
            (row, before) = (owner, Some(index));
        }
    }

    fn reprice(&mut self, new_row: usize, change: i64) {
        self.row_prices[new_row] -= change;
        for column in &mut self.columns {
            match column.row {
                Some(row) if column.is_reached => {
                    self.row_prices[row] -= change;
                    column.price += change;
                }
                _ => column.slack -= change,
            }
        }
    }

    /// Moves each row on the path to a free column one column along.
    fn augment(&mut self, new_row: usize, mut column: usize) {
        while let Some(before) = self.columns[column].before {
            self.columns[column].row = self.columns[before].row;
            column = before;
        }
        self.columns[column].row = Some(new_row);
    }
}
