-- Other people see only what someone did in this server or chat, so an erased duel keeps where,
-- what and when it was. They are null in one that format 3 erased.
ALTER TABLE erased_duels ADD COLUMN channel_id INTEGER;
ALTER TABLE erased_duels ADD COLUMN variant    TEXT;
ALTER TABLE erased_duels ADD COLUMN ended_at   INTEGER;
