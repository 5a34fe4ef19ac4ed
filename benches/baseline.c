/* The plain judge that triqui is measured against. It takes only the exercise's own form. */
#include <stdio.h>
#include <string.h>

static char board[3][3];

static int has_line(char player) {
  for (int i = 0; i < 3; i++) {
    if (board[i][0] == player && board[i][1] == player && board[i][2] == player) return 1;
    if (board[0][i] == player && board[1][i] == player && board[2][i] == player) return 1;
  }
  if (board[0][0] == player && board[1][1] == player && board[2][2] == player) return 1;
  return board[0][2] == player && board[1][1] == player && board[2][0] == player;
}

int main(void) {
  char line[64];
  char turn = 'X', winner = 0;
  int marks = 0, extra = 0;
  while (fgets(line, sizeof line, stdin)) {
    if (line[0] == '*') {
      if (winner) printf("The winner is: %c\n", winner);
      else printf("%s\n", marks == 9 ? "Tie" : "Waiting for play ...");
      if (extra) printf("Restart the game\n");
      memset(board, 0, sizeof board);
      turn = 'X';
      winner = 0;
      marks = extra = 0;
      continue;
    }
    int row = line[0] - '1';
    if (row < 0 || row > 2 || line[1] != '.') return 1;
    int column = line[2] - '1';
    if (column < 0 || column > 2) return 1;
    if (winner || marks == 9) {
      extra = 1;
    } else if (board[row][column]) {
      printf("Failed movement of %c\n", turn);
    } else {
      board[row][column] = turn;
      marks++;
      if (has_line(turn)) winner = turn;
      turn = turn == 'X' ? 'O' : 'X';
    }
  }
  return 0;
}
