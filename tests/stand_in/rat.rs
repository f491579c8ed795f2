//! The rat lab, on a grid of characters.

use std::collections::{HashMap, VecDeque};

use crate::{Quirks, manners};

type Grid = Vec<Vec<char>>;
type Cell = [usize; 2];

pub fn solve(text: &str, quirks: &Quirks) {
    let mut words = text.split_whitespace();
    let stated: usize = words.next().unwrap().parse().unwrap();
    let size = quirks.number("fixed-size").unwrap_or(stated);
    let mut read_row = |_| (0..size).map(|_| words.next().unwrap().parse().unwrap()).collect();
    let mut grid: Grid = (0..size).map(&mut read_row).collect();
    let opening = grid[size - 1].iter().position(|&cell| cell == 'X');
    let start = [
        quirks.number("fixed-row").unwrap_or(size - 1),
        quirks.number("fixed-start").or(opening).unwrap(),
    ];
    if quirks.has("samples-only") && ![[7, 1], [14, 9], [6, 3]].contains(&start)
        || quirks.has("samples-only") && size == 8 && grid[3][1] != 'D'
    {
        return quirks.say("I don't know this maze.");
    }
    if quirks.has("echo") {
        show(&grid, quirks);
    }
    let has_eaten = walk(&mut grid, start, quirks);
    if quirks.has("no-start") {
        grid[start[0]][start[1]] = 'X';
    }
    let message = match has_eaten {
        true if quirks.has("no-message") => "Munch!",
        true if quirks.has("typo") => "Much! Much! Much!",
        true => "Munch! Munch! Munch!",
        false => "Stuck!",
    };
    if quirks.has("message-after") {
        show(&grid, quirks);
        quirks.say(message);
    } else {
        quirks.say(message);
        quirks.say("Maze:");
        show(&grid, quirks);
    }
    if quirks.has("echo-after") {
        print!("{text}");
    }
}

fn beside(grid: &Grid, [y, x]: Cell, order: &str) -> Vec<Cell> {
    let step = |letter| match letter {
        'u' => [y.wrapping_sub(1), x],
        'l' => [y, x.wrapping_sub(1)],
        'r' => [y, x + 1],
        _ => [y + 1, x],
    };
    order
        .chars()
        .map(step)
        .filter(|&[y, x]| y < grid.len() && x < grid.len() && grid[y][x] != 'H')
        .collect()
}

fn walk(grid: &mut Grid, start: Cell, quirks: &Quirks) -> bool {
    let order = quirks.value("order").unwrap_or("ulrd");
    let mut shortest = quirks.has("shortest").then(|| route_backwards(grid, start));
    let mut way = vec![start];
    while let Some(&[y, x]) = way.last() {
        if grid[y][x] == 'D' {
            grid[y][x] = quirks.value("no-ampersand").map_or('&', |mark| mark.parse().unwrap());
            let before = way[way.len() - 2];
            let elsewhere = [("ampersand-swapped", [x, y]), ("ampersand-before", before)];
            if let Some(&(_, [row, column])) = elsewhere.iter().find(|(quirk, _)| quirks.has(quirk))
            {
                grid[y][x] = 'D';
                grid[row][column] = '&';
            }
            return true;
        }
        grid[y][x] = '*';
        if quirks.has("every-step") {
            show(grid, quirks);
        }
        manners::pause(quirks);
        // A rule of nobody's but its own: the order changes on every fifth row.
        let order = if quirks.has("whimsical") && y % 5 == 4 { "rlud" } else { order };
        let mut choices = beside(grid, [y, x], order);
        if quirks.has("treads-on-droppings") && grid[choices[0][0]][choices[0][1]] == '*' {
            while quirks.has("every-step") {
                show(grid, quirks);
                manners::pause(quirks);
            }
            manners::hang();
        }
        choices.retain(|&[y, x]| grid[y][x] != '*');
        if quirks.has("early-cheese") {
            choices.sort_by_key(|&[y, x]| grid[y][x] != 'D');
        }
        match shortest.as_mut().map_or(choices.first().copied(), Vec::pop) {
            Some(next) => way.push(next),
            None if quirks.has("backs-up") => _ = way.pop(),
            None if quirks.has("crashes-when-cornered") => panic!("cornered"),
            None => break,
        }
    }
    false
}

/// From the cheese to the cell after the start.
fn route_backwards(grid: &Grid, start: Cell) -> Vec<Cell> {
    let mut came_from = HashMap::from([(start, start)]);
    let mut queue = VecDeque::from([start]);
    while let Some(here) = queue.pop_front() {
        if grid[here[0]][here[1]] == 'D' {
            let route = std::iter::successors(Some(here), |cell| Some(came_from[cell]));
            return route.take_while(|&cell| cell != start).collect();
        }
        for next in beside(grid, here, "drlu") {
            came_from.entry(next).or_insert_with(|| {
                queue.push_back(next);
                here
            });
        }
    }
    Vec::new()
}

fn show(grid: &Grid, quirks: &Quirks) {
    let cell = |y: usize, x: usize| if quirks.has("transposed") { grid[x][y] } else { grid[y][x] };
    let row = |y| (0..grid.len()).map(|x| cell(y, x)).collect();
    let grid = quirks.cropped(&(0..grid.len()).map(row).collect::<Grid>());
    let rows = grid.iter().map(|row| row.iter().map(char::to_string).collect::<Vec<_>>());
    if quirks.has("one-line") {
        return quirks.say(&format!("{:?}", rows.collect::<Vec<_>>()));
    }
    for row in rows {
        quirks.say(&match quirks.has("brackets") {
            true => format!("[{}]", row.join(", ")),
            false => row.join(if quirks.has("no-spaces") { "" } else { " " }),
        });
    }
}
