-- Events that were stored without their mark count as private until their calendar is read again.
ALTER TABLE calendar_events ADD COLUMN private INTEGER NOT NULL DEFAULT true;
UPDATE calendars SET version = 'null';
