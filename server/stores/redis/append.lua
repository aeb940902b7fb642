-- Appends an entry if the log still ends where the worker thinks it does.
local log = KEYS[1]
local head, entry, life, channel, own_subscriptions, attachments, sharded = unpack(ARGV)

-- An entry begins with its id. If this very entry is the head, its first reply was lost.
local stored = string.sub(redis.call('LINDEX', log, -1) or '', 1, 16)
if stored == head then
  redis.call('RPUSH', log, entry)
elseif stored ~= string.sub(entry, 1, 16) then
  return 0
end

-- The entry now stands, so nothing may fail the script. It gives 2 if anything was refused.
local outcome = 1
local function try(...)
  local reply = redis.pcall(...)
  if type(reply) == 'table' and reply.err then
    outcome = 2
    return nil
  end
  return reply
end

try('PEXPIRE', log, life)
-- It is not among KEYS, or a room without attachments would be refused while its slot moves.
redis.pcall('PEXPIRE', attachments, life)
-- Most rooms are on one worker, which has no need to hear its own news.
local listeners = try('PUBSUB', sharded == '' and 'NUMSUB' or 'SHARDNUMSUB', channel)
if not listeners or listeners[2] > tonumber(own_subscriptions) then
  try(sharded .. 'PUBLISH', channel, 'entry ' .. head .. ' ' .. entry)
end
return outcome
