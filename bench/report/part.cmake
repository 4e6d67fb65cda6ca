add_part(report/*.c)
