add_part(player/*.c)
