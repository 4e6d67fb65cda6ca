/* An avoidance algorithm as a kernel: each neighbour that is about to come too close pushes the
 * agent away from the point where they would be nearest. docs/custom-agents.md goes through it. */
KERNEL vecw user_velocity(const selfw *self, const surroundings *seen) {
    vecw push = vec_zero();
    floatw threats = splat(0.0f);
    for (int rank = 0; rank < seen->neighbor_count; ++rank) {
        SCRATCH const neighborw *other = seen->neighbors + rank;
        const vecw closing = vec_sub(other->velocity, self->velocity);
        const vecw later = vec_ahead(other->offset, closing, self->horizon);
        const floatw time = nearest_share(other->offset, later) * self->horizon;
        const vecw miss = vec_ahead(other->offset, closing, time);
        const floatw room = (self->radius + other->radius) * (1.0f + PARAMETER_margin);
        const floatw lack = room - vec_length(miss);

        /* Lanes cannot branch apart, so each takes the push only where it is due. */
        const maskw due = other->present & less(splat(0.0f), lack);
        const vecw away = vec_unit(vec_ahead(miss, vec_left(other->offset), splat(0.01f)));
        const floatw speed = PARAMETER_gain * lack / (time + seen->dt);
        push = vec_choose(due, vec_ahead(push, away, -speed), push);
        threats = choose(due, threats + 1.0f, threats);
    }
    seen->notes[CHANNEL_threats] = threats;
    const vecw wanted = vec_sub(self->preferred, self->velocity);
    return vec_add(vec_ahead(self->velocity, wanted, splat(0.3f)), push);
}
