# snake!! arrows to steer, space to play again, esc to quit
import random
import sys

import pygame

W = 16
H = 12
S = 32
score = 0
best = 0
speed = 10


def main():
    global score, best, speed
    pygame.display.init()  # pygame.init() is slow, something to do with sound
    pygame.font.init()
    screen = pygame.display.set_mode((W * S, H * S + S))
    font = pygame.font.Font(None, 28)
    clock = pygame.time.Clock()
    try:
        best = int(open("highscore.txt").read())
    except:
        pass
    new = True
    while True:
        if new:
            grid = [[0] * W for i in range(H)]
            body = [(3, 6), (4, 6), (5, 6)]
            for x, y in body:
                grid[y][x] = 1
            dx, dy = 1, 0
            score = n = t = gold = 0
            speed = 10
            apple = None
            dead = new = False
        for e in pygame.event.get():
            if e.type == pygame.QUIT or (e.type == pygame.KEYDOWN and e.key == pygame.K_ESCAPE):
                pygame.quit()
                sys.exit()
            if e.type == pygame.KEYDOWN:
                if e.key == pygame.K_UP and dy != 1:
                    dx, dy = 0, -1
                if e.key == pygame.K_DOWN and dy != -1:
                    dx, dy = 0, 1
                if e.key == pygame.K_LEFT and dx != 1:
                    dx, dy = -1, 0
                if e.key == pygame.K_RIGHT and dx != -1:
                    dx, dy = 1, 0
                if e.key == pygame.K_SPACE and dead:
                    new = True
        t += 1
        if gold > 0 and not dead:
            gold -= 1
        if t >= speed and not dead:
            t = 0
            x = body[-1][0] + dx
            y = body[-1][1] + dy
            try:
                dead = grid[y][x] == 1
            except IndexError:  # walls. DON'T TOUCH, people get angry
                dead = True
            if dead:
                if score > best:
                    best = score
                    open("highscore.txt", "w").write(str(best))
            else:
                x, y = x % W, y % H  # fixes the snake going invisible
                body.append((x, y))
                grid[y][x] = 1
                if (x, y) == apple:
                    score += 50 if gold else 10
                    n += 1
                    gold = 180 if n % 3 == 2 else 0
                    apple = None
                    if speed > 5:
                        speed -= 1
                else:
                    x, y = body.pop(0)
                    grid[y][x] = 0
        while apple is None or grid[apple[1]][apple[0]] == 1:
            apple = (random.randrange(W), random.randrange(H))
        screen.fill("black")
        pygame.draw.rect(screen, "gold" if gold else "red", (apple[0] * S, apple[1] * S, 30, 30))
        for x, y in body:
            c = "white" if (x, y) == body[-1] else "green"
            pygame.draw.rect(screen, c, (x * S, y * S, 30, 30))
        text = "Score " + str(score) + "  Best " + str(best)
        if dead:
            text += "  GAME OVER, press space"
        pygame.draw.rect(screen, "gray20", (0, H * S, W * S, S))
        screen.blit(font.render(text, True, "white"), (8, H * S + 7))
        pygame.display.set_caption(text)
        pygame.display.flip()
        clock.tick(60)


if __name__ == "__main__":
    main()
