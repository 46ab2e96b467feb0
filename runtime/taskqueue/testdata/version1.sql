-- Tasks as format version 1 stores them. Users' databases hold rows like these,
-- so never edit this file: give a new version a file of its own.
INSERT INTO taskqueue.river_job (id, kind, state, attempt, max_attempts, created_at, finalized_at, args, metadata, errors) VALUES
(101, 'confirm', 'available', 2, 20, '2026-01-02T10:00:00Z', NULL,
 '{"version": 1, "key": "confirm-7", "args": {"id": 7, "email": "zoë@example.com"}}',
 '{"snoozes": 3, "task": {"refused_since": "2026-01-02T10:05:00Z", "waiting": "circuit open"}}', NULL),
(102, 'confirm', 'cancelled', 1, 20, '2026-01-02T10:00:00Z', '2026-01-02T10:00:01Z',
 '{"version": 1, "key": "confirm-8", "args": {"id": 8}}',
 '{"task": {"ended": "permanent"}, "alert": {"for": "1767348001.000000"}}',
 ARRAY['{"at": "2026-01-02T10:00:00Z", "attempt": 1, "error": "JobCancelError: no such mailbox", "trace": ""}']::jsonb[]);
