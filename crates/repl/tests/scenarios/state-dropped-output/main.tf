output "t" {
  value = "x"
}
