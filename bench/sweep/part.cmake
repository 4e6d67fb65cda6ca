add_part(sweep/*.c)
