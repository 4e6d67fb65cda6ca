add_part(recording/*.c)
