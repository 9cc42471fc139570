-- Your controller. step runs once a frame, and `wanted`
-- is that frame's move in metres, with gravity in it.
--
--   mover:move(v)       moves, with no test
--   mover:overlaps()    a hit for each thing it is in
--   mover:push(v, hit)  moves, drawn as a push-back
--   mover:cast(v)       the first hit on that move, or nil
--   mover:settings()    skin, step_height, max_iterations...
--   print(...)          adds a line to the step list
--
-- A hit has normal, depth, time (0 to 1) and walkable.
-- Vectors: vec(x, y, z), +, -, * n, dot(a, b), length(v).

function step(mover, wanted)
  mover:move(wanted)
  -- So far it goes through everything.
end
